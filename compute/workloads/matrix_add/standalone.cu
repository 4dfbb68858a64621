// Adding matrices on one core, with OpenMP and with CUDA: Speedlab's textbook code as one program.
#include "compute/workloads/common/standalone.cuh"

// Running on the GPU.
#include "compute/workloads/common/standalone_matrices.cuh"

// The settings.
constexpr int problem_size = 4096;
constexpr const char* chosen_data = "course";
[[maybe_unused]] constexpr int cpu_threads = 4;  // nvcc misses its use in a pragma.
constexpr int block_columns = 16;
constexpr int block_rows = 16;

static void add_serial(const Matrix& a, const Matrix& b, Matrix& c, Index n) {
  for (Index row = 0; row < n; ++row) {
    for (Index column = 0; column < n; ++column) {
      c[row * n + column] = a[row * n + column] + b[row * n + column];
    }
  }
}

static void add_openmp(const Matrix& a, const Matrix& b, Matrix& c, Index n) {
#pragma omp parallel for num_threads(cpu_threads) schedule(static)
  for (Index row = 0; row < n; ++row) {
    for (Index column = 0; column < n; ++column) {
      c[row * n + column] = a[row * n + column] + b[row * n + column];
    }
  }
}

static __global__ void add_cell(const Cell* a, const Cell* b, Cell* c, Index n, Index first_row,
                                Index first_column) {
  const Index row = first_row + Index{blockIdx.y} * blockDim.y + threadIdx.y;
  const Index column = first_column + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row < n && column < n) c[row * n + column] = a[row * n + column] + b[row * n + column];
}

static void launch(const Cell* a, const Cell* b, Cell* c) {
  const int n = problem_size;
  const dim3 block(block_columns, block_rows);
  const dim3 grid((n + block_columns - 1) / block_columns, (n + block_rows - 1) / block_rows);
  add_cell<<<grid, block>>>(a, b, c, n, 0, 0);
}

int main() {
  const Index n = problem_size;
  Matrix a(n * n);
  Matrix b(n * n);
  Matrix serial(n * n);
  Matrix parallel(n * n);
  Matrix on_gpu(n * n);
  make_input(a, b, chosen_data);

  const double serial_time = time_of([&] { add_serial(a, b, serial, n); });
  std::printf("Serial %12.3f ms, answer %lld\n", serial_time, sum_of(serial));
  const double openmp_time = time_of([&] { add_openmp(a, b, parallel, n); });
  const bool openmp_right = report("OpenMP", parallel == serial, openmp_time, serial_time);
  const double cuda_time = time_on_gpu(a, b, on_gpu, launch);
  const bool cuda_right = report("CUDA", on_gpu == serial, cuda_time, serial_time);
  return openmp_right && cuda_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
