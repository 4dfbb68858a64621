// The tensor cores' warp matrix functions. A load or a store also orders the warp's accesses, since
// a program cannot know which lane touches which element.
#pragma once

#include "speedlab/half/fragments.h"

namespace speedlab_cuda {

/// TensorFloat-32 is a float without these bits of its fraction.
constexpr unsigned beyond_tf32 = 0x1FFF;

}  // namespace speedlab_cuda

namespace nvcuda::wmma {

SPEEDLAB_INTRINSIC float __float_to_tf32(float number) {
  using speedlab_cuda::beyond_tf32;
  if (!__builtin_isfinite(number)) return number;
  return __uint_as_float((__float_as_uint(number) + (beyond_tf32 + 1) / 2) & ~beyond_tf32);
}

template <class Fragment>
__device__ void fill_fragment(Fragment& share, const typename Fragment::element_type& value) {
  for (auto& element : share.x) element = value;
}

template <class Fragment>
__device__ void load_matrix_sync(Fragment& share, const typename Fragment::element_type* matrix,
                                 unsigned stride, layout_t layout) {
  __syncwarp();
  for (int index = 0; index < share.num_elements; ++index) {
    const auto cell = speedlab_cuda::cell_of(share, index);
    share.x[index] = matrix[speedlab_cuda::offset_of(cell, stride, layout == mem_row_major)];
  }
  __syncwarp();
}

template <class Use, int m, int n, int k, class Number, class Layout>
__device__ void load_matrix_sync(
    fragment<Use, m, n, k, Number, Layout>& share,
    const typename fragment<Use, m, n, k, Number, Layout>::element_type* matrix, unsigned stride) {
  static_assert(!std::is_void_v<Layout>,
                "Loading an accumulator takes mem_row_major or mem_col_major");
  load_matrix_sync(share, matrix, stride,
                   std::is_same_v<Layout, row_major> ? mem_row_major : mem_col_major);
}

template <int m, int n, int k, class Number>
__device__ void store_matrix_sync(Number* matrix,
                                  const fragment<accumulator, m, n, k, Number>& share,
                                  unsigned stride, layout_t layout) {
  __syncwarp();
  for (int index = 0; index < share.num_elements; ++index) {
    const auto cell = speedlab_cuda::cell_of(share, index);
    matrix[speedlab_cuda::offset_of(cell, stride, layout == mem_row_major)] = share.x[index];
  }
  __syncwarp();
}

/// Sets `result` to a * b + `addend`. With `saturate`, an integer sum does not wrap round.
template <int m, int n, int k, class Result, class Addend, class Factor, class LayoutA,
          class LayoutB>
__device__ void mma_sync(fragment<accumulator, m, n, k, Result>& result,
                         const fragment<matrix_a, m, n, k, Factor, LayoutA>& a,
                         const fragment<matrix_b, m, n, k, Factor, LayoutB>& b,
                         const fragment<accumulator, m, n, k, Addend>& addend,
                         bool saturate = false) {
  using namespace speedlab_cuda;
  const auto factor = [](double number) -> double {
    if (!std::is_same_v<Factor, precision::tf32>) return number;
    return __uint_as_float(__float_as_uint(static_cast<float>(number)) & ~beyond_tf32);
  };
  constexpr int squares_down = m / square_side;
  double rows[squares_down][k];
  for (int square = 0; square < squares_down; ++square)
    collect_line(a, cell_of(result, 2 * square).row, rows[square]);

  double columns[2][k];
  for (int index = 0; index < result.num_elements; ++index) {
    // The squares below the top one use its columns.
    const int square_row = index / 2 % squares_down;
    if (square_row == 0) collect_line(b, cell_of(result, index).column, columns[index % 2]);
    double sum = addend.x[index];
    for (int step = 0; step < k; ++step)
      sum += factor(rows[square_row][step]) * factor(columns[index % 2][step]);
    if constexpr (std::is_integral_v<Result>)
      result.x[index] =
          saturate ? static_cast<int>(sum) : static_cast<int>(static_cast<long long>(sum));
    else
      result.x[index] = sum;
  }
}

}  // namespace nvcuda::wmma
