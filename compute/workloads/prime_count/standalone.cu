// Counting primes on one core, with OpenMP and with CUDA: Speedlab's textbook code as one program.
#include "compute/workloads/common/standalone.cuh"

// Running on the GPU.
#include "compute/workloads/common/standalone_count.cuh"

// The settings.
constexpr Index problem_size = 10000000;
[[maybe_unused]] constexpr int cpu_threads = 4;  // nvcc misses its use in a pragma.
constexpr int block_threads = 256;

template <class Number>
static __host__ __device__ bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

static __host__ __device__ bool is_prime(Index candidate) {
  if (candidate > INT32_MAX) return !has_divisor(candidate);
  return candidate >= 2 && !has_divisor(static_cast<unsigned>(candidate));  // Divides faster.
}

static Count count_serial(Index n) {
  Count count = 0;
  for (Index candidate = 1; candidate <= n; ++candidate) {
    if (is_prime(candidate)) ++count;
  }
  return count;
}

static Count count_openmp(Index n) {
  Count count = 0;
#pragma omp parallel for num_threads(cpu_threads) schedule(static) reduction(+ : count)
  for (Index candidate = 1; candidate <= n; ++candidate) {
    if (is_prime(candidate)) ++count;
  }
  return count;
}

static __global__ void test_candidate(Index first, Index n, Count* count) {
  const Index candidate = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (candidate <= n && is_prime(candidate)) atomicAdd(count, 1);
}

static void launch(Count* count) {
  const Index n = problem_size;
  for (Index first = 1; first <= n; first += most_per_launch) {
    const Index items = std::min(most_per_launch, n + 1 - first);
    const auto blocks = static_cast<unsigned>((items + block_threads - 1) / block_threads);
    test_candidate<<<blocks, block_threads>>>(first, first + items - 1, count);
  }
}

int main() {
  const volatile Index size = problem_size;  // Or the compiler might reuse the first run's answer.
  Count serial = 0;
  Count parallel = 0;
  Count on_gpu = 0;
  const double serial_time = time_of([&] { serial = count_serial(size); });
  std::printf("Serial %12.3f ms, answer %llu\n", serial_time, serial);
  const double openmp_time = time_of([&] { parallel = count_openmp(size); });
  const bool openmp_right = report("OpenMP", parallel == serial, openmp_time, serial_time);
  const double cuda_time = time_on_gpu(on_gpu, launch);
  const bool cuda_right = report("CUDA", on_gpu == serial, cuda_time, serial_time);
  return openmp_right && cuda_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
