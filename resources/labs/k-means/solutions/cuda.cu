// The pixels cross to the GPU once, and stay for all rounds. Each block
// adds up its pixels in shared memory, so that few atomic additions
// meet at the totals.

#include <climits>

#include "lab.h"

constexpr int block = 256;  // A thread for each entry of any palette.

// For each entry: red, green, blue, and the count of its pixels.
using Total = unsigned long long;

__device__ int nearest(Colour pixel, const Colour* palette, int k) {
  int best = 0;
  int least = INT_MAX;
  for (int entry = 0; entry < k; ++entry) {
    const int red = pixel.red - palette[entry].red;
    const int green = pixel.green - palette[entry].green;
    const int blue = pixel.blue - palette[entry].blue;
    const int square = red * red + green * green + blue * blue;
    if (square < least) {
      least = square;
      best = entry;
    }
  }
  return best;
}

__global__ void choose(const Colour* pixels, const Colour* palette,
                       int* chosen, Total* totals, int n, int k) {
  __shared__ int sums[4 * block];
  for (int at = threadIdx.x; at < 4 * k; at += block) sums[at] = 0;
  __syncthreads();

  const int i = blockIdx.x * block + threadIdx.x;
  if (i < n) {
    const Colour pixel = pixels[i];
    const int entry = nearest(pixel, palette, k);
    chosen[i] = entry;
    atomicAdd(&sums[4 * entry], pixel.red);
    atomicAdd(&sums[4 * entry + 1], pixel.green);
    atomicAdd(&sums[4 * entry + 2], pixel.blue);
    atomicAdd(&sums[4 * entry + 3], 1);
  }
  __syncthreads();
  for (int at = threadIdx.x; at < 4 * k; at += block)
    atomicAdd(&totals[at], static_cast<Total>(sums[at]));
}

__global__ void move_to_means(Colour* palette, const Total* totals) {
  const int entry = threadIdx.x;
  const Total* sum = totals + 4 * entry;
  if (sum[3] == 0) return;
  palette[entry].red = sum[0] / sum[3];
  palette[entry].green = sum[1] / sum[3];
  palette[entry].blue = sum[2] / sum[3];
}

void solve(const Colour* pixels, Colour* palette, int* chosen, int n,
           int k, int rounds) {
  Colour* gpu_pixels = nullptr;
  Colour* gpu_palette = nullptr;
  int* gpu_chosen = nullptr;
  Total* totals = nullptr;
  cudaMalloc(&gpu_pixels, n * sizeof(Colour));
  cudaMalloc(&gpu_palette, k * sizeof(Colour));
  cudaMalloc(&gpu_chosen, n * sizeof(int));
  cudaMalloc(&totals, 4 * k * sizeof(Total));
  cudaMemcpy(gpu_pixels, pixels, n * sizeof(Colour),
             cudaMemcpyHostToDevice);
  cudaMemcpy(gpu_palette, palette, k * sizeof(Colour),
             cudaMemcpyHostToDevice);

  for (int round = 0; round < rounds; ++round) {
    cudaMemset(totals, 0, 4 * k * sizeof(Total));
    choose<<<(n + block - 1) / block, block>>>(
        gpu_pixels, gpu_palette, gpu_chosen, totals, n, k);
    move_to_means<<<1, k>>>(gpu_palette, totals);
  }

  cudaMemcpy(palette, gpu_palette, k * sizeof(Colour),
             cudaMemcpyDeviceToHost);
  cudaMemcpy(chosen, gpu_chosen, n * sizeof(int),
             cudaMemcpyDeviceToHost);
  cudaFree(gpu_pixels);
  cudaFree(gpu_palette);
  cudaFree(gpu_chosen);
  cudaFree(totals);
}
