// How the tensor-core kernels see A and B. Each cell is written as four signed base-256 digits, and
// each digit of a matrix is stored as a matrix of bytes, in tiles that are ready for shared memory:
// 128 lines (rows of A, columns of B) of 128 values of k, padded with zeros.
#pragma once

#include <cuda_runtime.h>

#include <functional>

#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_multiply {

constexpr int digits_per_cell = 4;
constexpr int tile_side = 128;
constexpr int chunks_per_line = tile_side / sizeof(uint4);  // A chunk is 16 bytes.
constexpr int chunks_per_tile = tile_side * chunks_per_line;
constexpr int tile_bytes = tile_side * tile_side;

/// Each line's chunks are shuffled, so that the same chunk of eight lines lies in different banks
/// of shared memory. This is the order that Hopper's tensor cores call the 128-byte swizzle.
inline __device__ int chunk_position(int line, int chunk) {
  return line * chunks_per_line + (chunk ^ (line % 8));
}

struct DigitTiles {
  uint4* chunks;
  unsigned* seen;  ///< All cells' digits ORed together, a byte for each digit.
  int tiles;       ///< Along either side.

  [[nodiscard]] __device__ uint4* tile(int digit, int band, int step) const {
    return chunks + ((Index{digit} * tiles + band) * tiles + step) * chunks_per_tile;
  }
};

/// The pairs of digits whose products count, as a list that small values make shorter. Digits i and
/// j give a product of weight 256^(i + j), which vanishes modulo 2³² from i + j = 4 on. Weights
/// descend, so one accumulator serves if it is shifted left as in Horner's rule.
class DigitPairs {
 public:
  __device__ DigitPairs(unsigned seen_in_a, unsigned seen_in_b) {
    // Built backwards, since it is read from its low end. The pair (0, 0) always ends it.
    for (int weight = 1; weight < digits_per_cell; ++weight) {
      for (int i = 0; i <= weight; ++i) {
        const int j = weight - i;
        if ((seen_in_a >> 8 * i & 0xFF) == 0 || (seen_in_b >> 8 * j & 0xFF) == 0) continue;
        list_ = list_ << 4 | static_cast<unsigned>(i << 2 | j);
        ++count_;
      }
    }
  }

  [[nodiscard]] __device__ int count() const { return count_; }
  [[nodiscard]] __device__ int of_a(int pair) const {
    return static_cast<int>(list_ >> (4 * pair + 2) & 3);
  }
  [[nodiscard]] __device__ int of_b(int pair) const {
    return static_cast<int>(list_ >> 4 * pair & 3);
  }

  /// The bits by which the sums must be shifted once this pair has been added.
  [[nodiscard]] __device__ int shift_after(int pair) const {
    return 8 * (of_a(pair) + of_b(pair) - of_a(pair + 1) - of_b(pair + 1));
  }

 private:
  unsigned long long list_ = 0;
  int count_ = 1;
};

struct DigitProduct {
  DigitTiles a;
  DigitTiles b;
  Cell* c;
  Index n;

  /// Stores the four sums that a thread holds of a warp's 16×8 piece of C.
  __device__ void store(Index top, Index left, const Cell* sums) const {
    const unsigned lane = threadIdx.x % 32;
#pragma unroll
    for (int index = 0; index < 4; ++index) {
      const Index row = top + lane / 4 + index / 2 * 8;
      const Index column = left + lane % 4 * 2 + index % 2;
      if (row < n && column < n) c[row * n + column] = sums[index];
    }
  }
};

/// Which part of C a block computes, as (column, row). Blocks go down strips, so that those which
/// run together share most of their tiles through the L2 cache.
inline __device__ int2 part_of_c(int block, int columns, int rows, int strip_width) {
  const int left = block / (strip_width * rows) * strip_width;
  const int width = min(strip_width, columns - left);
  const int in_strip = block - left * rows;
  return {left + in_strip % width, in_strip / width};
}

inline __device__ unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}

// Each prepares a kernel, and returns the work of multiplying with it.
Execution multiply_with_warps(const DigitProduct& product, Gpu& gpu);
Execution multiply_with_warpgroups(const DigitProduct& product, Gpu& gpu);

}  // namespace speedlab::matrix_multiply
