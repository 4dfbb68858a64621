// A warp walks down a strip of 128 columns, and each row that it reads moves every step on by one
// row, all in registers. A cell costs two additions: the sum of two diagonal neighbours serves two
// cells, and the division by 4 waits until the end, where it is just as exact.
#pragma once

#include "compute/base/range.hpp"
#include "compute/workloads/common/warp.cuh"

namespace speedlab::heat {

constexpr int lane_cells = 4;
constexpr int strip_columns = warp_size * lane_cells;
constexpr int rows_at_once = 4;

/// The cells at each side of a strip that its steps spoil, in whole lanes.
__host__ __device__ constexpr int rim_of(int steps) {
  return (steps + lane_cells - 1) / lane_cells * lane_cells;
}

struct Field {
  const float* from;
  float* to;
  int n;
  Index pitch;
};

using LaneRow = float[lane_cells];

/// Only a strip `AtBorder` pays for asking which of its cells are there, or beyond.
template <int Steps, bool AtBorder>
class WarpStrip {
 public:
  /// `x` is the lane's first column.
  __device__ WarpStrip(const Field& field, int x) : field_(field), x_(x) {}

  __device__ void sweep(int top, int bottom) {
    float4 next[rows_at_once];
    load(top - Steps, next);
#pragma unroll 1
    for (int y = top - Steps; y < bottom + Steps; y += rows_at_once) {
      LaneRow rows[rows_at_once];
      memcpy(rows, next, sizeof rows);
      load(y + rows_at_once, next);
#pragma unroll
      for (int step = 0; step < Steps; ++step) {
#pragma unroll
        for (int row = 0; row < rows_at_once; ++row) advance(step, y + row - step - 1, rows[row]);
      }
#pragma unroll
      for (int row = 0; row < rows_at_once; ++row) {
        if (y + row - Steps >= top && y + row - Steps < bottom) store(y + row - Steps, rows[row]);
      }
    }
  }

 private:
  __device__ void load(int y, float4 (&rows)[rows_at_once]) const {
#pragma unroll
    for (int row = 0; row < rows_at_once; ++row) {
      const bool exists =
          !AtBorder || (y + row >= 0 && y + row < field_.n && x_ >= 0 && x_ < field_.n);
      rows[row] =
          exists ? *reinterpret_cast<const float4*>(field_.from + (y + row) * field_.pitch + x_)
                 : float4{};
    }
  }

  /// Takes the row below `y` as one step had it, and gives row `y` of the next step.
  __device__ __forceinline__ void advance(int step, int y, LaneRow& row) {
    LaneRow& middle = middle_[step];
    float diagonal[lane_cells + 1];  // A cell's left neighbour and the one below it.
    diagonal[0] = __shfl_up_sync(whole_warp, middle[lane_cells - 1], 1) + row[0];
#pragma unroll
    for (int cell = 1; cell < lane_cells; ++cell) diagonal[cell] = middle[cell - 1] + row[cell];
    diagonal[lane_cells] = __shfl_down_sync(whole_warp, diagonal[0], 1);
#pragma unroll
    for (int cell = 0; cell < lane_cells; ++cell) {
      const int last = field_.n - 1;
      const bool stays = AtBorder && (y == 0 || y == last || x_ + cell == 0 || x_ + cell == last);
      const float sum = stays ? 4 * middle[cell] : upper_right_[step][cell] + diagonal[cell];
      upper_right_[step][cell] = diagonal[cell + 1];
      middle[cell] = row[cell];
      row[cell] = sum;
    }
  }

  __device__ void store(int y, const LaneRow& row) const {
    constexpr float scale = 1.0F / (1ULL << 2 * Steps);
    const auto place = static_cast<int>(threadIdx.x % warp_size * lane_cells);
    if (place < rim_of(Steps) || place >= strip_columns - rim_of(Steps) ||
        (AtBorder && x_ >= field_.n))
      return;
    *reinterpret_cast<float4*>(field_.to + y * field_.pitch + x_) = {
        scale * row[0], scale * row[1], scale * row[2], scale * row[3]};
  }

  Field field_;
  int x_;
  LaneRow middle_[Steps]{};
  LaneRow upper_right_[Steps]{};  ///< A cell's upper neighbour and its right one.
};

}  // namespace speedlab::heat
