// What the checker makes of CUDA's own parts of the language.
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

using CudaLanguage = WithChecker;

TEST_F(CudaLanguage, SeesStructuresInCallsAndCopies) {
  const auto with = [](const std::string& body) {
    return "struct Body { float x, y, z; }; __device__ Body moved(Body b) { b.x += 1; return b; }\n"
           "__global__ void k(Body* all) { int t = threadIdx.x; __shared__ Body s[32];\n" +
           body +
           "\n}\nint main() { Body *all, h; cudaMalloc(&all, 32 * 12); cudaMemset(all, 0, 32 * "
           "12); "
           "k<<<1, 32>>>(all); cudaMemcpy(&h, all, 12, cudaMemcpyDefault); return h.y; }";
  };
  EXPECT_TRUE(
      check_program(with("s[t] = moved(all[t]); __syncthreads(); all[t] = s[31 - t];")).is_clean());
  EXPECT_TRUE(check_program(with("s[t] = moved(all[t + 1]);")).finds("bounds", 3));
  EXPECT_TRUE(check_program(with("all[t / 2] = moved({1.f * t});")).finds("race", 3));
}

TEST_F(CudaLanguage, KeepsTheTwoSidesApart) {
  EXPECT_TRUE(check_program(R"(#include <cublas_v2.h>
#include <thread>
__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
  return 10 + threadIdx.x;
#else
  return 1;
#endif
}
struct Row { int* cells; Row() { cudaMallocManaged(&cells, 8); } Row(const Row& o) : cells(o.cells) {} };
struct Shape { __device__ virtual int sides() { return 3; } };
__managed__ int total = 100;
__global__ void k(Row row, bool never) {
  if (never) asm("pmevent 1;");
  Shape* shape = new Shape;
  row.cells[0] = side() + shape->sides() + (int)3e9f / 2147483647;
  delete shape;
  ++total;
}
int main() {
  Row row;
  std::thread([&] { k<<<1, 1>>>(row, false); cudaDeviceSynchronize(); }).join();
  return row.cells[0] + side() + total == 116 ? 0 : 3;
})")
                  .is_clean());
  const Checked mixed =
      check_program("int plain() { return 1; }\n" + kernel_program("d[t] = plain();"));
  EXPECT_EQ(mixed.json["status"], "failed");
  EXPECT_TRUE(contains(mixed.json["reason"].get<std::string>(), "Line 4"));
  EXPECT_TRUE(check_program("__device__ int table[64];\n" +
                            kernel_program("d[t] = 1;", "k<<<1, 1>>>(table);"))
                  .finds("pointer", 4, "the host's memory"));
}

TEST_F(CudaLanguage, LinksTheDeviceCodeOfSeveralFiles) {
  folder.write("main.cu", R"(extern __device__ int factor; __device__ int scaled(int);
__global__ void add(int*);
static __global__ void own(int* p) { __shared__ alignas(16) int one; one = 1; *p += one; }
__global__ void put(int* p) { *p = scaled(factor); }
int main() { int *p, h = 5; cudaMalloc(&p, 4); cudaMemcpyToSymbol(factor, &h, 4);
  put<<<1, 1>>>(p); add<<<1, 1>>>(p); own<<<1, 1>>>(p);
  cudaMemcpy(&h, p, 4, cudaMemcpyDeviceToHost); return h == 511 ? 0 : 3; })");
  folder.write("parts.cu", R"(__device__ int factor = 1;
__device__ int scaled(int x) { __shared__ int kept; kept = x; return 2 * kept; }
static __global__ void own(int* p) { *p = 0; }
__global__ void add(int* p) { *p += 100 * factor; })");
  EXPECT_TRUE(check("main.cu parts.cu").is_clean());
}

TEST_F(CudaLanguage, TakesWhatOnlyNvccTakesAndNamesTheRightArray) {
  EXPECT_TRUE(check_program(R"(struct Point { float x = 1; };
__global__ void k(float* out) { __shared__ Point all[32]; all[threadIdx.x].x = 2; out[threadIdx.x] = all[threadIdx.x].x; }
int run() { float* out;
  int error = cudaMalloc(&out, 40);
  k<<<1, 11>>>(out); return error; }
main() { int status = run(); })")
                  .finds("bounds", 2, "writes out[10]"));
}

TEST_F(CudaLanguage, WarnsOfValuesThatAGpuLeavesOpen) {
  EXPECT_TRUE(check_program(kernel_program("int sum; sum += t; d[t] = sum;", "k<<<1, 64>>>(d);"))
                  .warns("uninitialised", 3, "'sum'"));
  EXPECT_TRUE(
      check_program(kernel_program("d[t] = __shfl_down_sync(~0u, t, 16);", "k<<<1, 50>>>(d);"))
          .warns("uninitialised", 3, "lane 18"));
}

TEST_F(CudaLanguage, RefusesTheLaunchesThatCudaRefuses) {
  const std::string kernels =
      "__global__ void __launch_bounds__(64) a() {}\n__global__ void b() {}\nint main() { "
      "cudaFuncSetAttribute(a, cudaFuncAttributeMaxDynamicSharedMemorySize, 150000);\n";
  EXPECT_TRUE(check_program(kernels + "a<<<1, 64, 150000>>>(); }").is_clean());
  EXPECT_TRUE(check_program(kernels + "a<<<1, 65>>>(); }").finds("launch", 4, "__launch_bounds__"));
  EXPECT_TRUE(check_program(kernels + "b<<<1, 64, 50000>>>(); }").finds("launch", 4, "49,152"));
}

}  // namespace
}  // namespace speedlab::testing
