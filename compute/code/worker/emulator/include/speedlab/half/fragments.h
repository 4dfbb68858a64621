// How the lanes of a warp share out a small matrix for the tensor cores. CUDA leaves that unsaid.
#pragma once

#include "../../cuda_bf16.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

/// One lane's share of A (m by k), of B (k by n) or of their product (m by n).
template <class Use, int m, int n, int k, class Number, class Layout = void>
struct fragment {
  using element_type = std::conditional_t<std::is_same_v<Number, precision::tf32>, float, Number>;
  using storage_element_type = element_type;
  static constexpr int rows = std::is_same_v<Use, matrix_b> ? k : m;
  static constexpr int columns = std::is_same_v<Use, matrix_a> ? k : n;
  static constexpr int num_elements = rows * columns / warpSize;
  static constexpr int num_storage_elements = num_elements;

  element_type x[num_elements];
};

}  // namespace nvcuda::wmma

namespace speedlab_cuda {

struct MatrixCell {
  int row, column;
};

/// A product is cut into squares of this side, and a lane has two neighbours in a row of each.
/// For 16 by 16, that is what a GPU does too.
constexpr int square_side = 8;

/// Where the calling lane's element `index` lies. The lanes hold A row after row, and B column
/// after column.
template <class Use, int m, int n, int k, class... Rest>
__device__ MatrixCell cell_of(const nvcuda::wmma::fragment<Use, m, n, k, Rest...>& share,
                              int index) {
  const int place = lane() * share.num_elements + index;
  if (std::is_same_v<Use, nvcuda::wmma::matrix_a>) return {place / k, place % k};
  if (std::is_same_v<Use, nvcuda::wmma::matrix_b>) return {place % k, place / k};
  const int square = index / 2;
  const int within = 2 * lane() + index % 2;
  constexpr int squares_down = m / square_side;
  return {square % squares_down * square_side + within / square_side,
          square / squares_down * square_side + within % square_side};
}

SPEEDLAB_INTRINSIC size_t offset_of(MatrixCell cell, size_t stride, bool by_rows) {
  return by_rows ? cell.row * stride + cell.column : cell.column * stride + cell.row;
}

/// Collects a row of A, or a column of B, from the lanes that hold it. Shuffles are slow here, so
/// each carries as many elements as fit.
template <class Fragment, class Wide, int length>
__device__ void collect_line(const Fragment& share, int line, Wide (&items)[length]) {
  using Element = typename Fragment::element_type;
  constexpr int held = Fragment::num_elements;
  constexpr int at_once =
      sizeof share.x < sizeof(uint64_t) ? held : sizeof(uint64_t) / sizeof(Element);
  struct Parcel {
    Element items[at_once];
  };
  for (int first = 0; first < length; first += at_once) {
    Parcel parcel;
    for (int index = 0; index < at_once; ++index)
      parcel.items[index] = share.x[first % held + index];
    parcel = shuffle(~0U, parcel, (line * length + first) / held);
    for (int index = 0; index < at_once; ++index) items[first + index] = parcel.items[index];
  }
}

}  // namespace speedlab_cuda
