// A thread walks down a strip of 16 pixels, and keeps what it needs of the rows above in registers.
// Each 32-bit operation works on two 16-bit sums. The weights 1 4 6 4 1 are what four additions of
// neighbours give, so the pass downwards needs no product.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/blur/tuned.hpp"

namespace speedlab::blur {

constexpr int threads_per_block = 128;
constexpr int strip_width = 16;
constexpr int strip_rows = 12;   // Short strips keep the rows that they share in the L2 cache.
constexpr int rows_at_once = 8;  // Their loads are all under way before the first is used.

/// A strip's four words of one row, between a word of each neighbour.
struct StripRow {
  unsigned words[6];
};

static __device__ StripRow load_row(const unsigned char* row, int x, int n) {
  const uint4 own = *reinterpret_cast<const uint4*>(row + x);
  const auto* words = reinterpret_cast<const unsigned*>(row + x);
  return {{words[x > 0 ? -1 : 0], own.x, own.y, own.z, own.w, words[x + strip_width < n ? 4 : 0]}};
}

/// Repeats the first and the last pixel of the picture's row, where they are in reach.
static __device__ void repeat_edges(StripRow& row, const unsigned char* pixels, int x, int n) {
  if (x == 0) row.words[0] = __byte_perm(row.words[1], 0, 0);
  if (x + strip_width + 2 <= n) return;
  const unsigned last = pixels[n - 1] * 0x01010101U;
#pragma unroll
  for (int word = 1; word < 6; ++word) {
    const int inside = min(max(n - x - 4 * (word - 1), 0), 4);
    const unsigned beyond = inside == 4 ? 0 : ~0U << 8 * inside;
    row.words[word] = (row.words[word] & ~beyond) | (last & beyond);
  }
}

/// Gives the blurred pixels of two rows earlier. `above` has four rows of sums for each pair.
static __device__ uint4 blur_row(const StripRow& row, unsigned (&above)[8][4]) {
  unsigned even[6];
  unsigned odd[6];
#pragma unroll
  for (int word = 0; word < 6; ++word) {
    even[word] = row.words[word] & 0x00FF00FF;
    odd[word] = __byte_perm(row.words[word], 0, 0x4341);
  }
  const auto between = [](const unsigned* two) { return __byte_perm(two[0], two[1], 0x5432); };
  constexpr unsigned rounding = 0x00080008;  // The pass downwards makes it 128.
  unsigned blurred[4];
#pragma unroll
  for (int word = 0; word < 4; ++word) {
    const unsigned run[]{between(even + word), between(odd + word),      even[word + 1],
                         odd[word + 1],        between(even + word + 1), between(odd + word + 1)};
    unsigned sums[2];
#pragma unroll
    for (int pair = 0; pair < 2; ++pair) {
      const unsigned* five = run + pair;
      sums[pair] = five[0] + five[4] + rounding + 4 * (five[1] + five[3]) + 6 * five[2];
#pragma unroll
      for (unsigned& earlier : above[2 * word + pair]) {
        const unsigned own = sums[pair];
        sums[pair] += earlier;
        earlier = own;
      }
    }
    blurred[word] = __byte_perm(sums[0], sums[1], 0x7351);
  }
  return {blurred[0], blurred[1], blurred[2], blurred[3]};
}

static __global__ void __launch_bounds__(threads_per_block)
    blur_strips(const unsigned char* __restrict__ in, unsigned char* __restrict__ out, int n,
                Index pitch) {
  const auto x = static_cast<int>(blockIdx.x * threads_per_block + threadIdx.x) * strip_width;
  const auto top = static_cast<int>(blockIdx.y) * strip_rows;
  if (x >= n) return;
  const auto row_at = [&](int y) { return in + min(max(y, 0), n - 1) * pitch; };
  unsigned above[8][4]{};
  for (int y = top - 2; y < top + strip_rows + 2; y += rows_at_once) {
    StripRow rows[rows_at_once];
#pragma unroll
    for (int row = 0; row < rows_at_once; ++row) rows[row] = load_row(row_at(y + row), x, n);
    if (x == 0 || x + strip_width + 2 > n) {
#pragma unroll
      for (int row = 0; row < rows_at_once; ++row) repeat_edges(rows[row], row_at(y + row), x, n);
    }
#pragma unroll
    for (int row = 0; row < rows_at_once; ++row) {
      const uint4 blurred = blur_row(rows[row], above);
      const int done = y + row - 2;
      if (done >= top && done < n) *reinterpret_cast<uint4*>(out + done * pitch + x) = blurred;
    }
  }
}

Execution tuned_cuda(Photo& photo, Gpu& gpu) {
  static_assert((strip_rows + 4) % rows_at_once == 0);
  const Index pitch = round_up(photo.n, 128);  // Each row starts on a cache line.
  auto* in = gpu.allocate<unsigned char>(photo.n * pitch);
  auto* out = gpu.allocate<unsigned char>(photo.n * pitch);
  gpu.pin(photo.in, photo.n * photo.n);
  gpu.pin(photo.out, photo.n * photo.n);
  const dim3 block = gpu.own_block(blur_strips, threads_per_block);
  const dim3 grid(static_cast<unsigned>(divide_up(photo.n, threads_per_block * strip_width)),
                  static_cast<unsigned>(divide_up(photo.n, strip_rows)));

  return [=, &photo, &gpu] {
    gpu.copy_square_in(in, pitch, photo.in, photo.n);
    gpu.launch([&] { blur_strips<<<grid, block>>>(in, out, static_cast<int>(photo.n), pitch); });
    gpu.copy_square_out(photo.out, out, pitch, photo.n);
  };
}

}  // namespace speedlab::blur
