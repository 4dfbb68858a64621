// AVX-512: one instruction makes 16 products of cells, or 32 of halves, and a second adds them.
#include "compute/workloads/matrix_multiply/cpu/register_tile.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace speedlab::matrix_multiply {
namespace avx512 {

/// In each lane, sum += a.low × b.low + a.high × b.high, on signed halves.
[[gnu::target("avx512bw")]] static void add_dot(Cells16& sums, Word a, const Cells16& b) {
  sums += Cells16(_mm512_madd_epi16(_mm512_set1_epi32(as_signed(a)), __m512i(b)));
}

[[gnu::target("avx512bw"), gnu::flatten]] static void multiply_cells(const TileWork& work) {
  Tile512::multiply_cells(work);
}

[[gnu::target("avx512bw"), gnu::flatten]] static void multiply_halves(const TileWork& work) {
  Tile512::multiply_halves<add_dot>(work);
}

}  // namespace avx512

Microkernel avx512_microkernel() {
  return {"AVX-512", Tile512::rows, Tile512::columns, avx512::multiply_cells,
          avx512::multiply_halves};
}

}  // namespace speedlab::matrix_multiply
#endif
