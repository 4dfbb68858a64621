// Finds a GPU's limits: its memory, its integer units, and the bus to the host.
#include <algorithm>
#include <cstring>

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/backends/cuda/devices.hpp"
#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"

namespace speedlab {

constexpr int spin_rounds = 4096;
constexpr int spin_chains = 8;
constexpr int operations_per_link = 3;  // A multiplication, an addition and an exclusive or.

static __global__ void add_arrays(const uint4* a, const uint4* b, uint4* c) {
  const Index index = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  const uint4 left = a[index];
  const uint4 right = b[index];
  c[index] = {left.x + right.x, left.y + right.y, left.z + right.z, left.w + right.w};
}

static __global__ void spin_integer_units(unsigned factor, unsigned* out) {
  unsigned values[spin_chains];
  for (int chain = 0; chain < spin_chains; ++chain) values[chain] = threadIdx.x + chain;
#pragma unroll 16
  for (int round = 0; round < spin_rounds; ++round) {
    for (unsigned& value : values) value = (value * factor + threadIdx.x) ^ factor;
  }
  unsigned sum = 0;
  for (const unsigned value : values) sum += value;
  out[Index{blockIdx.x} * blockDim.x + threadIdx.x] = sum;
}

/// The best of several passes, for work that is one entry in the log.
static double best_rate(Gpu& gpu, Index amount, const std::function<void()>& work) {
  Seconds best = Seconds::max();
  for (int pass = 0; pass < 8; ++pass) {
    gpu.begin_execution(true);
    work();
    check_cuda(cudaDeviceSynchronize(), "measuring its limits");
    const Span span = gpu.log().spans().front();
    best = std::min<Seconds>(best, span.end - span.begin);
  }
  return static_cast<double>(amount) / best.count();
}

void measure_gpu_limits(int index, Limits& limits) {
  constexpr Index bus_bytes = Index{64} << 20;
  constexpr unsigned threads = 256;
  const AlignedArray<char> host(bus_bytes);  // Before the Gpu, which unpins it as it ends.
  std::memset(host.data(), 1, bus_bytes);
  Progress progress(1);
  Gpu gpu(index, {}, progress);
  gpu.pin(host.data(), bus_bytes);

  // Each array is several times the L2 cache.
  const Index bytes = round_up(std::max(bus_bytes, Index{8} * gpu.device().l2CacheSize), 1 << 20);
  const Index groups = bytes / Index{sizeof(uint4)};
  auto* arrays = gpu.allocate<uint4>(3 * groups);
  gpu.poison();
  limits.bus_bandwidth = best_rate(gpu, bus_bytes, [&] {
    gpu.copy_in(reinterpret_cast<char*>(arrays), host.data(), bus_bytes);
  });
  limits.gpu_bandwidth = best_rate(gpu, 3 * bytes, [&] {
    gpu.launch([&] {
      add_arrays<<<static_cast<unsigned>(groups / threads), threads>>>(arrays, arrays + groups,
                                                                       arrays + 2 * groups);
    });
  });

  const dim3 block = gpu.own_block(spin_integer_units, threads);
  const Index blocks = 4 * gpu.wave();
  limits.gpu_operations =
      best_rate(gpu, blocks * threads * spin_rounds * spin_chains * operations_per_link, [&] {
        gpu.launch([&] {
          spin_integer_units<<<static_cast<unsigned>(blocks), block>>>(
              0x9E3779B9, reinterpret_cast<unsigned*>(arrays));
        });
      });
}

}  // namespace speedlab
