// What the tuned kernels do within a warp.
#pragma once

namespace speedlab {

constexpr int warp_size = 32;
constexpr unsigned whole_warp = 0xFFFFFFFF;

/// Every lane gets the sum of all.
template <class T>
__device__ T sum_over_warp(T value) {
  for (int flip = warp_size / 2; flip > 0; flip /= 2)
    value += __shfl_xor_sync(whole_warp, value, flip);
  return value;
}

}  // namespace speedlab
