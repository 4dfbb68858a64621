// Why CUDA code is slow. The emulator's counts never vary, so these hold them to exact values.
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

class CudaExplain : public WithChecker {
 protected:
  /// Without nvcc, which would only take time.
  [[nodiscard]] Json explain(const std::string& workload, Index size, const std::string& code,
                             const std::string& setup = "export CUDACXX=none") const {
    folder.write("mine.cu", code);
    const Outcome outcome = cli(
        fmt::format("explain {} mine.cu --size {} --json -", workload, size), shared_cache(setup));
    if (outcome.status != 0) throw std::runtime_error(outcome.out + outcome.err);
    return outcome.json();
  }

  /// Of 2²⁰ values. `body` begins at line 4.
  [[nodiscard]] Json explain_sum(const std::string& body,
                                 const std::string& shape = "(n + 255) / 256, 256") const {
    return explain(
        "array-sum", 1 << 20,
        fmt::format(
            "__global__ void add(const int* v, long long n,\nunsigned long long* sum) {{\n"
            "const int t = threadIdx.x; const long long i = blockIdx.x * 256LL + t;\n{}\n}}\n"
            "void solve(const int* v, long long n, long long* sum) {{\n"
            "add<<<{}>>>(v, n, (unsigned long long*)sum); }}\n",
            body, shape));
  }

  /// As in "divergence:7 copies:12".
  static std::string causes_in(const Json& explanation) {
    std::string all;
    for (const Json& cause : explanation["causes"]) {
      all += fmt::format("{}{}:{}", all.empty() ? "" : " ", cause["kind"].get<std::string>(),
                         cause["line"].get<int>());
    }
    return all;
  }

  static std::string first_message(const Json& explanation) {
    return explanation["causes"].at(0)["message"];
  }
};

/// `step` is line 6.
std::string tree_of(const std::string& loop, const std::string& step) {
  return fmt::format(
      "__shared__ long long s[256]; s[t] = i < n ? v[i] : 0;\n{} {{ __syncthreads();\n{}\n}}\n"
      "if (t == 0) atomicAdd(sum, s[0]);",
      loop, step);
}

/// The tile is read at line 6.
std::string tiled_transpose(int width) {
  return fmt::format(
      "__global__ void flip(const float* in, float* out, int rows, int columns) {{\n"
      "__shared__ float tile[32][{}];\n"
      "const int x = threadIdx.x, top = blockIdx.y * 32, left = blockIdx.x * 32;\n"
      "for (int y = threadIdx.y; y < 32; y += 8) if (top + y < rows && left + x < columns) "
      "tile[y][x] = in[(top + y) * columns + left + x];\n__syncthreads();\n"
      "for (int y = threadIdx.y; y < 32; y += 8) if (left + y < columns && top + x < rows) "
      "out[(left + y) * rows + top + x] = tile[x][y];\n}}\n"
      "void solve(const float* in, float* out, int rows, int columns) {{\n"
      "flip<<<dim3((columns + 31) / 32, (rows + 31) / 32), dim3(32, 8)>>>(in, out, rows, columns); "
      "}}\n",
      width);
}

TEST_F(CudaExplain, CountsAtomicsThatMeet) {
  const Json found = explain_sum("if (i < n) atomicAdd(sum, (long long)v[i]);");
  EXPECT_EQ(causes_in(found), "atomic-contention:4");
  EXPECT_TRUE(contains(first_message(found), "each block sends 256 to a single address"));
  EXPECT_EQ(found["counts"]["global-atomics"], 1 << 20);
  EXPECT_EQ(found["counts"]["threads"], 1 << 20);
  EXPECT_EQ(found["counts"]["bytes-moved"], 4 << 20);
  EXPECT_EQ(found["counts"]["active-lanes"], 32);
  EXPECT_TRUE(contains(found["remarks"].dump(), "apt-get install nvidia-cuda-toolkit"));
}

TEST_F(CudaExplain, BlamesTheBranchOfADivergentTree) {
  const Json found = explain_sum(
      tree_of("for (int d = 1; d < 256; d *= 2)", "if (t % (2 * d) == 0)\ns[t] += s[t + d];"));
  EXPECT_EQ(causes_in(found), "divergence:6");
  // 255 additions in 47 runs of a warp.
  EXPECT_TRUE(contains(first_message(found), "only 5.4 of its 32 lanes"));
}

TEST_F(CudaExplain, TakesATreesLastStepsAndOneAtomicABlockForNoCause) {
  const Json found =
      explain_sum(tree_of("for (int h = 128; h > 0; h /= 2)", "if (t < h) s[t] += s[t + h];"));
  EXPECT_EQ(causes_in(found), "");
  EXPECT_EQ(found["counts"]["barriers"], 8 * 4096);
  EXPECT_EQ(found["counts"]["global-atomics"], 4096);
  double shares = 0;
  for (const Json& line : found["lines"]) shares += line["share"].get<double>();
  EXPECT_NEAR(shares, 1, 0.01);
}

TEST_F(CudaExplain, SaysThatOneThreadLeavesTheGpuIdle) {
  const Json found = explain_sum(
      "long long s = 0; for (long long k = 0; k < n; ++k) s += v[k]; *sum = s;", "1, 1");
  EXPECT_EQ(causes_in(found), "few-threads:7");
  EXPECT_TRUE(contains(first_message(found), "It launches 1 thread in 1 block."));
  EXPECT_TRUE(contains(found["remarks"].dump(), "the totals are lower bounds"));
}

TEST_F(CudaExplain, AgreesWithCheckOnABankConflictThatPaddingCures) {
  const Json slow = explain("transpose", 1024, tiled_transpose(32));
  EXPECT_EQ(causes_in(slow), "bank-conflict:6");
  EXPECT_EQ(slow["counts"]["passes"], 33 * 1024 * 32);
  EXPECT_EQ(slow["counts"]["passes-needed"], 2 * 1024 * 32);
  const Outcome checked =
      cli("check transpose mine.cu --size 1024", shared_cache("export CUDACXX=none"));
  EXPECT_TRUE(contains(checked.out, "mine.cu:6: slow: " + first_message(slow)));
  EXPECT_EQ(causes_in(explain("transpose", 1024, tiled_transpose(33))), "");
}

TEST_F(CudaExplain, SetsBytesMovedAgainstBytesNeeded) {
  const Json found =
      explain("matrix-add", 1024,
              "__global__ void add(const int* a, const int* b, int* c, int rows, int n) {\n"
              "const int row = blockIdx.x * 256 + threadIdx.x, at = row * n + blockIdx.y;\n"
              "if (row < rows) c[at] = a[at] + b[at];\n}\n"
              "void solve(const int* a, const int* b, int* c, int rows, int n) {\n"
              "add<<<dim3((rows + 255) / 256, n), 256>>>(a, b, c, rows, n); }\n");
  EXPECT_EQ(causes_in(found), "uncoalesced:3");
  EXPECT_EQ(found["counts"]["bytes-needed"], 12 << 20);
  EXPECT_EQ(found["counts"]["bytes-moved"], 96 << 20);
}

TEST_F(CudaExplain, FindsCopiesAndManagedPagesAtTheirLines) {
  const Json found =
      explain("array-sum", 1 << 20,
              "#include <vector>\nvoid solve(const int* v, long long n, long long* sum) {\n"
              "std::vector<int> host(n); int* both; cudaMallocManaged(&both, 4 * n);\n"
              "cudaMemcpy(host.data(), v, 4 * n, cudaMemcpyDeviceToHost);\n"
              "cudaMemcpy(both, v, 4 * n, cudaMemcpyDefault); long long s = 0;\n"
              "for (long long i = 0; i < n; ++i) s += both[i];\n"
              "cudaMemcpy(sum, &s, 8, cudaMemcpyHostToDevice); cudaFree(both); }\n");
  EXPECT_EQ(causes_in(found), "copies:6");
  EXPECT_TRUE(contains(first_message(found), "managed memory"));
  EXPECT_TRUE(contains(first_message(found), "Line 4 has the same trouble."));
  EXPECT_EQ(found["counts"]["bytes-copied"], (8 << 20) + 8);
}

TEST_F(CudaExplain, cuda_AddsOccupancyAndTheCopiesRoundSolve) {
  use_gpu_or_skip();
  if (IsSkipped()) return;
  const Json found = explain("transpose", 4096, tiled_transpose(32), "");
  EXPECT_EQ(causes_in(found), "bank-conflict:6 copies:0");
  EXPECT_EQ(found["counts"]["shared-memory:flip"], 4096);
  EXPECT_GT(found["counts"]["registers:flip"], 0);
  EXPECT_EQ(found["counts"]["occupancy:flip"], 1);
}

}  // namespace
}  // namespace speedlab::testing
