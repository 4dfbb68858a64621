// The checker at real sizes, where it watches only some blocks.
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

using CudaSizes = WithChecker;

/// A million threads in 4,096 blocks, on `v`, which holds `count` zeros. `body` is line 2.
std::string large_program(const std::string& body, const std::string& after = "",
                          const std::string& count = "1 << 20") {
  return fmt::format(
      "__global__ void k(int* v) {{ int t = threadIdx.x, i = blockIdx.x * 256 + t;\n{}\n"
      "int own = t; for (int turn = 0; turn < 30; ++turn) own += turn; }}\n"
      "int main() {{ int *v, n = {}; cudaMalloc(&v, 4 * n); cudaMemset(v, 0, 4 * n);\n"
      "k<<<4096, 256>>>(v); int* h = new int[n]; cudaMemcpy(h, v, 4 * n, "
      "cudaMemcpyDefault);\n{}\n}}",
      body, count, after);
}

TEST_F(CudaSizes, FastBlocksGiveTheSameValuesAsWatchedOnes) {
  const Checked checked = check_program(large_program(
      "__shared__ int s[256]; s[t] = i; __syncthreads(); "
      "v[i] = __shfl_xor_sync(~0u, s[255 - t], 1) + (1 << (t / 4)) + __popc(__activemask());",
      "for (int i = 0; i < n; ++i) if (h[i] != (i ^ 254) + (i % 256 < 128 ? 1 << (i % 256 / 4) : "
      "0) + 32) return 3;"));
  EXPECT_TRUE(checked.is_clean());
  EXPECT_EQ(checked.json["watched"]["of"], 4096);
  EXPECT_GT(checked.json["watched"]["blocks"], 10);
  EXPECT_LT(checked.json["watched"]["blocks"], 2048);
}

TEST_F(CudaSizes, FindsARaceBetweenNeighboursAndTheFirstStrayOfAnyBlock) {
  EXPECT_TRUE(
      check_program(large_program("v[i] = i; if (blockIdx.x == 4095 && t == 0) v[i] = v[i - 1];"))
          .finds("race", 2, "block 4094"));
  EXPECT_TRUE(check_program(large_program("v[i == 700001 || i == 900001 ? 1 << 20 : i] = 1;"))
                  .finds("bounds", 2, "Thread 97 of block 2734 writes item 1,048,576"));
  EXPECT_TRUE(check_program(large_program("v[i == 700001 ? 1 << 23 : i] = 1;")).finds("bounds", 2));
}

TEST_F(CudaSizes, SeesWhatASmallGridLeftUnset) {
  EXPECT_TRUE(check_program(kernel_program("d[t] = t;",
                                           "int *e, h[64]; cudaMalloc(&e, 256); k<<<1, 60>>>(e); "
                                           "cudaMemcpy(h, e, 256, cudaMemcpyDeviceToHost); "
                                           "for (int one : h) printf(\"%d\", one);"))
                  .finds("uninitialised", 7, "round the number of blocks up"));
}

TEST_F(CudaSizes, AnUnsetReadIsAFaultOnlyIfTheHostSeesWhatComesOfIt) {
  const auto with = [](const std::string& between) {
    return "__global__ void twice(int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }\n"
           "int main() { int *a, *b, h; cudaMalloc(&a, 128); cudaMalloc(&b, 128); twice<<<1, "
           "32>>>(a, b);" +
           between + "cudaMemcpy(&h, b, 4, cudaMemcpyDeviceToHost); return h == 1; }";
  };
  EXPECT_TRUE(check_program(with("")).finds("uninitialised", 1));
  EXPECT_TRUE(check_program(with("cudaMemset(a, 0, 128); twice<<<1, 32>>>(a, b);"))
                  .warns("uninitialised", 1));
}

TEST_F(CudaSizes, AnUnsetHaloIsAFaultOnlyIfItsValueMatters) {
  const auto storing = [](const std::string& value) {
    return kernel_program(
        "__shared__ float s[65]; s[t] = 1; __syncthreads(); float right = s[t + 1]; "
        "d[t] = __float_as_int(" +
            value + ");",
        "k<<<1, 64>>>(d); int h; cudaMemcpy(&h, d + 63, 4, cudaMemcpyDefault); printf(\"%d\", h);");
  };
  EXPECT_TRUE(check_program(storing("t == 63 ? 0 : right")).warns("uninitialised", 3));
  EXPECT_TRUE(check_program(storing("(t < 63) * right")).finds("uninitialised", 3));
}

TEST_F(CudaSizes, SeesUnsetPixelsAndTakesNoGreyForThem) {
  const auto with_blocks = [](int blocks) {
    return fmt::format(
        R"(__global__ void paint(unsigned char* p) {{ p[blockIdx.x * 256 + threadIdx.x] = 0xA5; }}
int main() {{ unsigned char *p, *h = new unsigned char[1 << 22]; cudaMalloc(&p, 1 << 22); paint<<<{}, 256>>>(p);
cudaMemcpy(h, p, 1 << 22, cudaMemcpyDefault);
fwrite(h, 1, 1 << 22, fopen("/dev/null", "w")); }})",
        blocks);
  };
  EXPECT_TRUE(check_program(with_blocks(16'384)).is_clean());
  EXPECT_TRUE(check_program(with_blocks(16'383)).finds("uninitialised", 4, "item 4,194,048"));
}

/// `launch` starts `add`, whose threads each take one item.
std::string one_item_each(const std::string& launch) {
  return "__global__ void add(const int* v, long long n, unsigned long long* sum) {\n"
         "long long i = blockIdx.x * 256LL + threadIdx.x; if (i < n) atomicAdd(sum, (long "
         "long)v[i]); }\n"
         "void solve(const int* v, long long n, long long* sum) { auto* s = (unsigned long "
         "long*)sum;\n" +
         launch + "}";
}

TEST_F(CudaSizes, ASolveIsCheckedOnlyOnceItIsRightAtTheSizeAskedFor) {
  folder.write("capped.cu", one_item_each("add<<<min(n / 256 + 1, 512LL), 256>>>(v, n, s);"));
  EXPECT_TRUE(check("array-sum capped.cu --size 131072").is_clean());
  const Json wrong = race("array-sum --size 131073 --level code --code capped.cu").at("capped.cu");
  EXPECT_TRUE(ends_as(wrong, "wrong", "At size 131,073"));
}

TEST_F(CudaSizes, AFullSizeThatIsTooMuchWorkIsUnchecked) {
  folder.write(
      "slow.cu",
      one_item_each(
          "for (int turn = 0; n > 99999 && turn < 1 << 30; ++turn) add<<<999, 256>>>(v, 0, s);"
          "add<<<n / 256 + 1, 256>>>(v, n, s);"));
  const Json result =
      race("array-sum --size 100000 --time-limit 1 --level code --code slow.cu").at("slow.cu");
  EXPECT_TRUE(ends_as(result, "checked", "time limit"));
  EXPECT_EQ(result["unchecked"], Json::parse(R"(["answer"])"));
}

}  // namespace
}  // namespace speedlab::testing
