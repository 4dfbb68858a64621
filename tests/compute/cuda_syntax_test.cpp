#include "compute/code/check/cuda_syntax.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

CodeFile cuda_file(const std::string& source) { return {"a.cu", Backend::cuda, false, source}; }

TEST(CudaSyntax, ALaunchWrapsTheWholeNameOfItsKernel) {
  for (const std::string name :
       {"k", "::a::k", "k<A<B>, (1 > 0)>", "table[i]", "(*pointer)", "k##N"}) {
    EXPECT_TRUE(
        contains(as_plain_cpp(cuda_file("if (x) f(); else " + name + "<<<1, n >> 2>>>(d);")).source,
                 "else speedlab_cuda::launch([=](auto... speedlab_each) { " + name +
                     "(speedlab_each...); }, 1, n >> 2)(d);"));
  }
}

TEST(CudaSyntax, LeavesFunctionsCommentsAndStringsAlone) {
  const std::string code =
      "#define BOTH __host__ __device__\nint x;\n__device__ int f(int a = 1);\n"
      "friend A operator<<<T>(A a, B<C<T>>> b); // k<<<1, 1>>>() asm\nauto s = \"__constant__ "
      "asm\";\n";
  EXPECT_EQ(as_plain_cpp(cuda_file(code)).source, code);
  EXPECT_FALSE(first_unsupported(cuda_file(code)));
}

TEST(CudaSyntax, AnyTextKeepsItsLines) {
  constexpr std::array pieces{"k",
                              "<<<",
                              ">>>",
                              "<",
                              ">",
                              "(",
                              ")",
                              "[",
                              "]",
                              "::",
                              ";",
                              ",",
                              " ",
                              "\n",
                              "\\\n",
                              "extern ",
                              "__shared__ ",
                              "__device__ ",
                              "__constant__ ",
                              "#",
                              "#include ",
                              "\"",
                              "'",
                              "/*",
                              "*/",
                              "//",
                              "NULL",
                              "{",
                              "=",
                              "é"};
  std::mt19937 random(13);
  for (int round = 0; round < 3000; ++round) {
    std::string code;
    for (auto left = random() % 40; left > 0; --left) code += pieces.at(random() % pieces.size());
    ASSERT_EQ(std::ranges::count(as_plain_cpp(cuda_file(code)).source, '\n'),
              std::ranges::count(code, '\n'))
        << code;
    ASSERT_FALSE(first_unsupported(cuda_file(code))) << code;
  }
}

}  // namespace
}  // namespace speedlab::testing
