// CUDA's memory model under the checker: scopes, volatile, streams and the host.
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

using CudaOrder = WithChecker;

/// Block 0 runs `giver` at line 3, and block 1 `taker` at line 4.
std::string two_blocks(const std::string& giver, const std::string& taker) {
  return kernel_program(fmt::format("if (blockIdx.x == 0) {{ {} }}\nelse {{ {} }}", giver, taker),
                        "k<<<2, 1>>>(d);");
}

/// `put` is at line 1, `use` at line 2, and `work` at line 5.
std::string two_streams(const std::string& work) {
  return R"(__global__ void put(int* d, int at) { d[2 * threadIdx.x + at] = threadIdx.x + 1; }
__global__ void use(int* d) { d[2 * threadIdx.x] *= 2; }
int main() { int *d, *h; cudaMalloc(&d, 256); cudaMemset(d, 0, 256); cudaMallocHost(&h, 256);
cudaStream_t a, b; cudaStreamCreate(&a); cudaStreamCreate(&b); cudaEvent_t e; cudaEventCreate(&e);
)" + work +
         "\n}";
}

TEST_F(CudaOrder, AFlagHandsDataOverOnlyAfterAFenceThatReachesTheReader) {
  const std::string wait = "while (atomicAdd(d, 0) == 0) {} d[2] = d[1];";
  EXPECT_TRUE(
      check_program(two_blocks("d[1] = 7; __threadfence(); atomicExch(d, 1);", wait)).is_clean());
  EXPECT_TRUE(check_program(two_blocks("d[1] = 7; __threadfence_block(); atomicExch(d, 1);", wait))
                  .finds("race", 3));
  EXPECT_TRUE(check_program(two_blocks("__threadfence(); d[1] = 7; atomicExch(d, 1);", wait))
                  .finds("race", 3));
  EXPECT_TRUE(
      check_program(
          two_blocks("atomicExch(d, 1); d[1] = 7; __threadfence(); atomicExch(d + 9, 1);", wait))
          .finds("race", 3));
}

TEST_F(CudaOrder, OnlyTheLastBlockMayResetTheCounter) {
  const auto where = [](const std::string& test) {
    return kernel_program(
        "if (t == 0) { d[1 + blockIdx.x] = 5; __threadfence(); "
        "if (atomicAdd(d, 1) " +
            test + ") { d[9] = d[1] + d[3]; d[0] = 0; } }",
        "k<<<4, 32>>>(d);");
  };
  EXPECT_TRUE(check_program(where("== 3")).is_clean());
  EXPECT_TRUE(check_program(where("== 2")).finds("race", 3, "only among other atomics"));
}

TEST_F(CudaOrder, ABlockMayWaitForALaterOne) {
  EXPECT_TRUE(check_program(two_blocks("__shared__ int own; own = 5; volatile int* flag = d; "
                                       "while (*flag == 0) {} if (own + d[1] != 12) __trap();",
                                       "d[1] = 7; __threadfence(); *(volatile int*)d = 1;"))
                  .is_clean());
  const Checked crowd = check_program(
      kernel_program("if (t == 0) { atomicAdd(d, 1); while (atomicAdd(d, 0) < gridDim.x) {} }",
                     "k<<<9999, 1>>>(d);"));
  EXPECT_TRUE(contains(crowd.json["reason"].get<std::string>(), "waiting for later ones"));
}

TEST_F(CudaOrder, ABlocksAtomicAndAVolatileStoreServeNoOtherBlock) {
  EXPECT_TRUE(check_program(kernel_program("atomicAdd_block(d + blockIdx.x, 1);")).is_clean());
  EXPECT_TRUE(check_program(kernel_program("atomicAdd_block(d, 1);")).finds("race", 3, "_block"));
  EXPECT_TRUE(check_program(two_blocks("*(volatile int*)d = 5;", "*(volatile int*)d = 6;"))
                  .finds("race", 4));
}

TEST_F(CudaOrder, AStoreThatChangesNothingIsAWarningUnlessItIsAnUpdate) {
  EXPECT_TRUE(check_program(kernel_program("d[t] = t + 2;")).warns("race", 3, "there already"));
  EXPECT_TRUE(check_program(kernel_program("d[0] += d[1];")).finds("race", 3));
}

TEST_F(CudaOrder, StreamsRaceUnlessAnEventOrTheDefaultStreamOrdersThem) {
  const std::string put = "put<<<1, 32, 0, a>>>(d, 0); ";
  const std::string use = "use<<<1, 32, 0, b>>>(d); ";
  EXPECT_TRUE(check_program(two_streams(put + use)).finds("race", 2, "another stream"));
  EXPECT_TRUE(check_program(two_streams(put +
                                        "put<<<1, 32, 0, b>>>(d, 1); cudaEventRecord(e, a); "
                                        "cudaStreamWaitEvent(b, e); " +
                                        use + "use<<<1, 32>>>(d); " + put))
                  .is_clean());
  EXPECT_TRUE(
      check_program(two_streams(put + "cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, b);"))
          .finds("race", 5, "This cudaMemcpyAsync reads"));
}

TEST_F(CudaOrder, TheHostMustWaitForTheRightStream) {
  const auto after = [](const std::string& wait) {
    return two_streams(
        "put<<<1, 32, 0, a>>>(d, 0); cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, a); " +
        wait + " return h[0] - 1;");
  };
  EXPECT_TRUE(check_program(after("cudaStreamSynchronize(a);")).is_clean());
  EXPECT_TRUE(check_program(after("cudaStreamSynchronize(b);")).finds("race", 5, "The host reads"));
  EXPECT_TRUE(
      check_program(kernel_program("d[t] = 1;",
                                   "int *m, h[32]; cudaMallocManaged(&m, 128); k<<<1, 32>>>(m); "
                                   "cudaMemcpy(d, d + 1, 4, cudaMemcpyDeviceToDevice); "
                                   "memcpy(h, m, 128); return h[d == m] - 1;"))
          .finds("race", 7, "The host reads"));
}

}  // namespace
}  // namespace speedlab::testing
