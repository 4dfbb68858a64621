// Searching for a square on one core, with OpenMP and with CUDA: Speedlab's textbook code as one
// program.
#include "compute/workloads/common/standalone.cuh"

// Running on the GPU.
#include "compute/workloads/common/standalone_count.cuh"

// The settings.
constexpr Index problem_size = 1000000000;
constexpr Index chosen_target = 20;
[[maybe_unused]] constexpr int cpu_threads = 4;  // nvcc misses its use in a pragma.
constexpr int block_threads = 256;

static Count count_serial(Index n, Index target) {
  Count count = 0;
  for (Index i = -n; i < n; ++i) {
    if (i * i == target) ++count;
  }
  return count;
}

static Count count_openmp(Index n, Index target) {
  Count count = 0;
#pragma omp parallel for num_threads(cpu_threads) schedule(static) reduction(+ : count)
  for (Index i = -n; i < n; ++i) {
    if (i * i == target) ++count;
  }
  return count;
}

static __global__ void test_candidate(Index first, Index n, Index target, Count* count) {
  const Index i = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n && i * i == target) atomicAdd(count, 1);
}

static void launch(Count* count) {
  const Index n = problem_size;
  for (Index first = -n; first < n; first += most_per_launch) {
    const Index items = std::min(most_per_launch, n - first);
    const auto blocks = static_cast<unsigned>((items + block_threads - 1) / block_threads);
    test_candidate<<<blocks, block_threads>>>(first, first + items, chosen_target, count);
  }
}

int main() {
  const volatile Index target = chosen_target;  // Or the compiler might work the answer out.
  Count serial = 0;
  Count parallel = 0;
  Count on_gpu = 0;
  const double serial_time = time_of([&] { serial = count_serial(problem_size, target); });
  std::printf("Serial %12.3f ms, answer %llu\n", serial_time, serial);
  const double openmp_time = time_of([&] { parallel = count_openmp(problem_size, target); });
  const bool openmp_right = report("OpenMP", parallel == serial, openmp_time, serial_time);
  const double cuda_time = time_on_gpu(on_gpu, launch);
  const bool cuda_right = report("CUDA", on_gpu == serial, cuda_time, serial_time);
  return openmp_right && cuda_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
