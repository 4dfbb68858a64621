// AVX2: one instruction makes 8 products of cells, or 16 of halves, and a second adds them.
#include "compute/workloads/matrix_multiply/cpu/register_tile.hpp"

#ifdef __x86_64__
#include <immintrin.h>

namespace speedlab::matrix_multiply {
namespace avx2 {

/// In each lane, sum += a.low × b.low + a.high × b.high, on signed halves.
[[gnu::target("avx2")]] static void add_dot(Cells8& sums, Word a, const Cells8& b) {
  sums += Cells8(_mm256_madd_epi16(_mm256_set1_epi32(as_signed(a)), __m256i(b)));
}

[[gnu::target("avx2"), gnu::flatten]] static void multiply_cells(const TileWork& work) {
  Tile256::multiply_cells(work);
}

[[gnu::target("avx2"), gnu::flatten]] static void multiply_halves(const TileWork& work) {
  Tile256::multiply_halves<add_dot>(work);
}

}  // namespace avx2

Microkernel avx2_microkernel() {
  return {"AVX2", Tile256::rows, Tile256::columns, avx2::multiply_cells, avx2::multiply_halves};
}

}  // namespace speedlab::matrix_multiply
#endif
