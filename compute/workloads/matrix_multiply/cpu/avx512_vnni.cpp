// AVX-512 VNNI, made for neural networks: one instruction makes 32 products of halves and adds
// them too. Its sums wrap modulo 2³², just as cells do.
#include "compute/workloads/matrix_multiply/cpu/register_tile.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace speedlab::matrix_multiply {
namespace avx512_vnni {

/// In each lane, sum += a.low × b.low + a.high × b.high, on signed halves.
[[gnu::target("avx512vnni")]] static void add_dot(Cells16& sums, Word a, const Cells16& b) {
  sums = Cells16(_mm512_dpwssd_epi32(__m512i(sums), _mm512_set1_epi32(as_signed(a)), __m512i(b)));
}

[[gnu::target("avx512vnni"), gnu::flatten]] static void multiply_halves(const TileWork& work) {
  Tile512::multiply_halves<add_dot>(work);
}

}  // namespace avx512_vnni

Microkernel avx512_vnni_microkernel() {
  return {"AVX-512 VNNI", Tile512::rows, Tile512::columns, nullptr, avx512_vnni::multiply_halves};
}

}  // namespace speedlab::matrix_multiply
#endif
