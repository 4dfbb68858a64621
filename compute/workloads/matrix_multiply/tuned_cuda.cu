// Tensor cores multiply bytes many times faster than ordinary cores multiply integers, but they do
// not take 32-bit values. So this is long multiplication: split the cells into four digits,
// multiply the matrices of digits, and add the products up. Modulo 2³² only 10 of the 16 products
// matter, and fewer if the values are small. The result is exact.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/matrix_multiply/digit_tiles.cuh"
#include "compute/workloads/matrix_multiply/tuned.hpp"

namespace speedlab::matrix_multiply {

/// Four digits from −128 to 127, a byte each. Adding 128 to each digit makes the carries, and the
/// exclusive or takes it off again. A small negative value then has one digit, like a small
/// positive.
static __device__ unsigned signed_digits(Cell cell) { return (cell + 0x80808080U) ^ 0x80808080U; }

/// Byte `digit` of four words, side by side.
static __device__ unsigned gather(const unsigned* words, unsigned digit) {
  const unsigned selector = digit | (digit + 4) << 4;
  return __byte_perm(__byte_perm(words[0], words[1], selector),
                     __byte_perm(words[2], words[3], selector), 0x5410);
}

/// A block splits one tile, and a thread one chunk. The strides tell rows of A from columns of B.
static __global__ void __launch_bounds__(chunks_per_tile)
    split_into_digits(const Cell* matrix, Index n, Index line_stride, Index k_stride,
                      DigitTiles out) {
  // Neighbouring threads read neighbouring memory, as far as whole 32-byte stores allow.
  const int thread = static_cast<int>(threadIdx.x);
  const int line_in_tile = k_stride == 1 ? thread / chunks_per_line : thread / 2 % tile_side;
  const int chunk =
      k_stride == 1 ? thread % chunks_per_line : thread / (2 * tile_side) * 2 + thread % 2;
  const Index line = Index{blockIdx.y} * tile_side + line_in_tile;
  const Index first_k = Index{blockIdx.x} * tile_side + chunk * 16;

  unsigned words[16];
  unsigned seen = 0;
#pragma unroll
  for (int index = 0; index < 16; ++index) {
    const Index k = first_k + index;
    words[index] = signed_digits(line < n && k < n ? matrix[line * line_stride + k * k_stride] : 0);
    seen |= words[index];
  }
#pragma unroll
  for (int digit = 0; digit < digits_per_cell; ++digit) {
    out.tile(digit, static_cast<int>(blockIdx.y),
             static_cast<int>(blockIdx.x))[chunk_position(line_in_tile, chunk)] = {
        gather(words, digit), gather(words + 4, digit), gather(words + 8, digit),
        gather(words + 12, digit)};
  }

  unsigned digits_seen = 0;
  for (unsigned byte = 0xFF; byte != 0; byte <<= 8) {
    if (__syncthreads_or(static_cast<int>(seen & byte)) != 0) digits_seen |= byte;
  }
  if (thread == 0) atomicOr(out.seen, digits_seen);
}

Execution tuned_cuda(Matrices& m, Gpu& gpu) {
  const int capability = gpu.require_capability(split_into_digits, 75);
  const auto tiles = static_cast<int>(divide_up(m.n, tile_side));
  const Index chunks = Index{digits_per_cell} * tiles * tiles * chunks_per_tile;
  auto* a = gpu.allocate<Cell>(m.cells());
  auto* b = gpu.allocate<Cell>(m.cells());
  auto* seen = gpu.allocate<unsigned>(2);
  const DigitProduct product{{gpu.allocate<uint4>(chunks), seen, tiles},
                             {gpu.allocate<uint4>(chunks), seen + 1, tiles},
                             gpu.allocate<Cell>(m.cells()),
                             m.n};
  for (const Cell* input : {m.a, m.b}) gpu.pin(input, m.cells());
  gpu.pin(m.c, m.cells());

  // Hopper's own instructions exist on no earlier card, and on no later one.
  const bool on_hopper = capability == 90 && gpu.device().major == 9;
  const Execution multiply =
      on_hopper ? multiply_with_warpgroups(product, gpu) : multiply_with_warps(product, gpu);

  return [=, &m, &gpu] {
    const unsigned nothing_seen[2] = {};
    gpu.copy_in(seen, nothing_seen, 2);
    gpu.copy_in(a, m.a, m.cells());
    gpu.copy_in(b, m.b, m.cells());
    gpu.launch([&] {
      const dim3 grid(tiles, tiles);
      split_into_digits<<<grid, chunks_per_tile>>>(a, m.n, m.n, 1, product.a);
      split_into_digits<<<grid, chunks_per_tile>>>(b, m.n, 1, m.n, product.b);
    });
    multiply();
    gpu.copy_out(m.c, product.c, m.cells());
  };
}

}  // namespace speedlab::matrix_multiply
