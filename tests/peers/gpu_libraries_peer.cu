// What a professional would use on the GPU: CUB, cuBLAS, and plain copies for the bus's own speed.
#include <cublas_v2.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/system/cuda/execution_policy.h>
#include <thrust/transform.h>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include <memory>
#include <stdexcept>

#include <cub/device/device_radix_sort.cuh>
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/array_sum/tuned.hpp"
#include "compute/workloads/histogram/tuned.hpp"
#include "compute/workloads/matrix_add/add_kernel.cuh"
#include "compute/workloads/prefix_sum/tuned.hpp"
#include "compute/workloads/sort/tuned.hpp"
#include "compute/workloads/square_search/tuned.hpp"
#include "compute/workloads/transpose/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {
namespace {

struct Matches {
  Index target;
  __host__ __device__ Count operator()(Index i) const { return i * i == target ? 1 : 0; }
};

Execution cub_search(square_search::Search& search, Gpu& gpu) {
  const auto matches = thrust::make_transform_iterator(thrust::counting_iterator<Index>(-search.n),
                                                       Matches{search.target});
  auto* count = gpu.allocate<Count>(1);
  std::size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, matches, count, 2 * search.n);
  auto* scratch = gpu.allocate<char>(static_cast<Index>(bytes));
  return [=, &search, &gpu]() mutable {
    gpu.launch([&] { cub::DeviceReduce::Sum(scratch, bytes, matches, count, 2 * search.n); });
    gpu.copy_out(&search.count, count, 1);
  };
}

/// Pinned copies in, the kernels, and a pinned copy out, one after the other.
Execution between_copies(Matrices& m, Gpu& gpu,
                         const std::function<void(Cell*, Cell*, Cell*)>& kernels) {
  auto* a = gpu.allocate<Cell>(m.cells());
  auto* b = gpu.allocate<Cell>(m.cells());
  auto* c = gpu.allocate<Cell>(m.cells());
  for (const Cell* input : {m.a, m.b}) gpu.pin(input, m.cells());
  gpu.pin(m.c, m.cells());
  return [=, &m, &gpu] {
    gpu.copy_in(a, m.a, m.cells());
    gpu.copy_in(b, m.b, m.cells());
    gpu.launch([&] { kernels(a, b, c); });
    gpu.copy_out(m.c, c, m.cells());
  };
}

/// Thrust hands this to CUB's DeviceTransform.
Execution cub_add(Matrices& m, Gpu& gpu) {
  return between_copies(m, gpu, [&m](Cell* a, Cell* b, Cell* c) {
    thrust::transform(thrust::cuda::par_nosync, a, a + m.cells(), b, c, cuda::std::plus<Cell>());
  });
}

Execution our_add_in_one_launch(Matrices& m, Gpu& gpu) {
  return between_copies(m, gpu, [&m](Cell* a, Cell* b, Cell* c) {
    matrix_add::enqueue_add(a, b, c, m.cells(), nullptr);
  });
}

/// Writes each row of A, or each column of B, as its four lines of signed digits: A's ascending and
/// B's descending, so that all pairs of one weight are a single longer product.
__global__ void split_lines(const Cell* matrix, char* digits, Index n, bool columns) {
  __shared__ Cell tile[32][33];
  tile[threadIdx.y][threadIdx.x] =
      matrix[(blockIdx.y * 32 + threadIdx.y) * n + blockIdx.x * 32 + threadIdx.x];
  __syncthreads();
  const Cell cell = columns ? tile[threadIdx.x][threadIdx.y] : tile[threadIdx.y][threadIdx.x];
  const Index line = (columns ? blockIdx.x : blockIdx.y) * 32 + threadIdx.y;
  const Index k = (columns ? blockIdx.y : blockIdx.x) * 32 + threadIdx.x;
  const Cell bytes = (cell + 0x80808080U) ^ 0x80808080U;
  for (int digit = 0; digit < 4; ++digit) {
    digits[(4 * line + (columns ? 3 - digit : digit)) * n + k] =
        static_cast<char>(bytes >> 8 * digit);
  }
}

__global__ void join_weights(const Cell* sums, Cell* c, Index cells) {
  const Index cell = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  c[cell] = sums[cell] + (sums[cells + cell] << 8) + (sums[2 * cells + cell] << 16) +
            (sums[3 * cells + cell] << 24);
}

std::shared_ptr<cublasContext> start_cublas() {
  cublasHandle_t created = nullptr;
  if (cublasCreate(&created) != CUBLAS_STATUS_SUCCESS)
    throw std::runtime_error("cuBLAS did not start.");
  return {created, cublasDestroy};
}

/// The exact product from ten int8 products. The size must be a multiple of 32.
Execution cublas_multiply(Matrices& m, Gpu& gpu) {
  const auto handle = start_cublas();
  auto* of_a = gpu.allocate<char>(4 * m.cells());
  auto* of_b = gpu.allocate<char>(4 * m.cells());
  auto* sums = gpu.allocate<Cell>(4 * m.cells());
  return between_copies(m, gpu, [=, &m](Cell* a, Cell* b, Cell* c) {
    const auto n = static_cast<int>(m.n);
    const int one = 1;
    const int zero = 0;
    split_lines<<<dim3(n / 32, n / 32), dim3(32, 32)>>>(a, of_a, n, false);
    split_lines<<<dim3(n / 32, n / 32), dim3(32, 32)>>>(b, of_b, n, true);
    for (int weight = 0; weight < 4; ++weight) {
      cublasGemmEx(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, (weight + 1) * n, &one,
                   of_b + (3 - weight) * m.n, CUDA_R_8I, 4 * n, of_a, CUDA_R_8I, 4 * n, &zero,
                   sums + weight * m.cells(), CUDA_R_32I, n, CUBLAS_COMPUTE_32I,
                   CUBLAS_GEMM_DEFAULT);
    }
    join_weights<<<static_cast<unsigned>(m.cells() / 256), 256>>>(sums, c, m.cells());
  });
}

/// `call` takes CUB's scratch memory and its size, and then the device's input and output.
template <class In, class Out, class Call>
Execution one_call(Gpu& gpu, const In* in, Index inputs, Out* out, Index outputs, Call call) {
  auto* device_in = gpu.allocate<In>(inputs);
  auto* device_out = gpu.allocate<Out>(outputs);
  gpu.pin(in, inputs);
  gpu.pin(out, outputs);
  std::size_t bytes = 1;
  call(nullptr, bytes, device_in, device_out);
  auto* scratch = gpu.allocate<char>(static_cast<Index>(bytes));
  return [=, &gpu]() mutable {
    gpu.copy_in(device_in, in, inputs);
    gpu.launch([&] { call(scratch, bytes, device_in, device_out); });
    gpu.copy_out(out, device_out, outputs);
  };
}

Execution cub_sum(array_sum::Summands& summands, Gpu& gpu) {
  return one_call(gpu, summands.values, summands.n, &summands.sum, 1,
                  [n = static_cast<int>(summands.n)](void* scratch, std::size_t& bytes, int* in,
                                                     long long* out) {
                    cub::DeviceReduce::Sum(scratch, bytes, in, out, n);
                  });
}

Execution cub_scan(prefix_sum::Series& series, Gpu& gpu) {
  return one_call(gpu, series.values, series.n, series.sums, series.n,
                  [n = static_cast<int>(series.n)](void* scratch, std::size_t& bytes, unsigned* in,
                                                   unsigned* out) {
                    cub::DeviceScan::InclusiveSum(scratch, bytes, in, out, n);
                  });
}

Execution cub_sort(sort::Keys& keys, Gpu& gpu) {
  auto* given = gpu.allocate<unsigned>(keys.n);
  auto* sorted = gpu.allocate<unsigned>(keys.n);
  gpu.pin(keys.keys, keys.n);
  const auto n = static_cast<int>(keys.n);
  std::size_t bytes = 0;
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, given, sorted, n);
  auto* scratch = gpu.allocate<char>(static_cast<Index>(bytes));
  return [=, &keys, &gpu]() mutable {
    gpu.copy_in(given, keys.keys, n);
    gpu.launch([&] { cub::DeviceRadixSort::SortKeys(scratch, bytes, given, sorted, n); });
    gpu.copy_out(keys.keys, sorted, n);
  };
}

Execution cub_histogram(histogram::Tally& tally, Gpu& gpu) {
  return one_call(gpu, tally.bytes, tally.n, tally.bins, 256,
                  [n = static_cast<int>(tally.n)](void* scratch, std::size_t& bytes,
                                                  unsigned char* in, unsigned* out) {
                    cub::DeviceHistogram::HistogramEven(scratch, bytes, in, out, 257, 0, 256, n);
                  });
}

Execution cublas_transpose(transpose::Flip& flip, Gpu& gpu) {
  return one_call(gpu, flip.in, flip.n * flip.n, flip.out, flip.n * flip.n,
                  [n = static_cast<int>(flip.n), handle = start_cublas()](void*, std::size_t&,
                                                                          float* in, float* out) {
                    const float one = 1;
                    const float zero = 0;
                    cublasSgeam(handle.get(), CUBLAS_OP_T, CUBLAS_OP_N, n, n, &one, in, n, &zero,
                                out, n, out, n);
                  });
}

/// Both directions at once, with nothing that waits. What goes back is a sum made beforehand.
Execution bare_copies(Matrices& m, Gpu& gpu) {
  auto* inputs = gpu.allocate<Cell>(2 * m.cells());
  void* memory = nullptr;  // Not the Gpu's, which would poison it.
  if (cudaMalloc(&memory, m.cells() * sizeof(Cell)) != cudaSuccess) throw std::bad_alloc();
  const std::shared_ptr<Cell> sum(static_cast<Cell*>(memory), cudaFree);
  for (const Cell* host : {m.a, m.b, static_cast<const Cell*>(m.c)}) gpu.pin(host, m.cells());
  const auto copy_all = [=, &m](cudaStream_t inbound, cudaStream_t outbound) {
    const std::size_t bytes = m.cells() * sizeof(Cell);
    cudaMemcpyAsync(inputs, m.a, bytes, cudaMemcpyHostToDevice, inbound);
    cudaMemcpyAsync(inputs + m.cells(), m.b, bytes, cudaMemcpyHostToDevice, inbound);
    cudaMemcpyAsync(m.c, sum.get(), bytes, cudaMemcpyDeviceToHost, outbound);
  };
  copy_all(nullptr, nullptr);
  matrix_add::enqueue_add(inputs, inputs + m.cells(), sum.get(), m.cells(), nullptr);
  cudaDeviceSynchronize();
  return std::bind_front(copy_all, gpu.make_stream(), gpu.make_stream());
}

}  // namespace

void add_gpu_libraries(std::vector<Contest>& contests) {
  const Input sum{16'384, {{"data", "course"}}};
  const Input search{1'000'000'000, {{"target", "20"}}};
  contests.push_back({"square-search", search, cuda_variant(cub_search, "CUB reduce"), true});
  contests.push_back({"matrix-add", sum, cuda_variant(cub_add, "CUB transform"), true,
                      cuda_variant(our_add_in_one_launch, tuned_level)});
  contests.push_back({"matrix-add", sum, cuda_variant(cub_add, "CUB, pinned copies")});
  contests.push_back({"matrix-add", sum, cuda_variant(bare_copies, "bare two-way copies")});
  contests.push_back({"array-sum", long_line, cuda_variant(cub_sum, "CUB reduce"), true});
  contests.push_back({"prefix-sum", long_line, cuda_variant(cub_scan, "CUB scan"), true});
  const Input keys{1 << 28, many_keys.options};
  contests.push_back({"sort", keys, cuda_variant(cub_sort, "CUB radix sort"), true});
  for (const char* data : {"even", "skewed"}) {
    const Input bytes{1 << 30, {{"data", data}}};
    contests.push_back({"histogram", bytes, cuda_variant(cub_histogram, "CUB histogram"), true});
  }
  contests.push_back(
      {"transpose", large_square, cuda_variant(cublas_transpose, "cuBLAS geam"), true});
  for (const char* data : {"random", "course"}) {
    const Input product{8192, {{"data", data}}};
    contests.push_back({"matrix-multiply", product,
                        cuda_variant(cublas_multiply, "cuBLAS, ten int8 products"), true});
  }
}

}  // namespace speedlab::peers
