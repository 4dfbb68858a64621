// AVX-VNNI, for the laptops that lack AVX-512: one instruction makes 16 products of halves and adds
// them too. Its sums wrap modulo 2³², just as cells do.
#include "compute/workloads/matrix_multiply/cpu/register_tile.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace speedlab::matrix_multiply {
namespace avx_vnni {

/// Two of these instructions start in each cycle and take five, so it needs ten sums or more.
using Tile = RegisterTile<Cells8, 6, 2>;

/// In each lane, sum += a.low × b.low + a.high × b.high, on signed halves.
[[gnu::target("avx2,avxvnni")]] static void add_dot(Cells8& sums, Word a, const Cells8& b) {
  sums =
      Cells8(_mm256_dpwssd_avx_epi32(__m256i(sums), _mm256_set1_epi32(as_signed(a)), __m256i(b)));
}

[[gnu::target("avx2,avxvnni"), gnu::flatten]] static void multiply_halves(const TileWork& work) {
  Tile::multiply_halves<add_dot>(work);
}

}  // namespace avx_vnni

Microkernel avx_vnni_microkernel() {
  return {"AVX-VNNI", avx_vnni::Tile::rows, avx_vnni::Tile::columns, nullptr,
          avx_vnni::multiply_halves};
}

}  // namespace speedlab::matrix_multiply
#endif
