#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

using Labs = WithCode;

TEST_F(Labs, TheToleranceLetsRoundingThroughAndNothingElse) {
  const auto saxpy = [](const char* item) {
    return fmt::format(
        "void solve(float a, float* x, float* y, int n) {{ for (int i = 0; i < n; ++i) y[i] = {}; "
        "}}",
        item);
  };
  folder.write("in/rounded.cpp", saxpy("(double)a * x[i] + y[i]"));
  folder.write("in/near.cpp", saxpy("a * x[i] + y[i] + 1e-3f"));
  folder.write("in/nan.cpp", saxpy("__builtin_nanf(\"\")"));
  folder.write("in/idle.cpp", saxpy("y[i]"));
  auto results = race("--lab saxpy --size 300 --runs 2 --level code --code in");
  EXPECT_TRUE(ends_as(results["rounded.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["near.cpp"], "wrong", "y[0]"));
  EXPECT_TRUE(ends_as(results["nan.cpp"], "wrong", "got NaN"));
  EXPECT_TRUE(ends_as(results["idle.cpp"], "wrong", "untouched"));
}

TEST_F(Labs, AFillGivesTheInputItsStructure) {
  folder.write("lab/lab.json",
               R"({"speedlab_lab": 1, "title": "Largest", "size": 500, "parameters": [
    {"name": "sorted", "type": "int64_t", "role": "in", "length": "n"}, {"name": "n", "type": "size_t", "value": "n"},
    {"name": "largest", "type": "long", "role": "out", "length": 1}]})");
  folder.write("lab/reference.cpp",
               "#include <cstdlib>\nvoid fill(long* sorted, size_t n, long*) {\n"
               "  for (size_t i = 0; i < n; ++i) sorted[i] = 9 * i + rand() % 9;\n}\n"
               "void solve(const long* sorted, size_t n, long* largest) {\n"
               "  *largest = 0; for (size_t i = 0; i < n; ++i) if (sorted[i] > *largest) *largest "
               "= sorted[i];\n}");
  folder.write(
      "last.cpp",
      "void solve(const long* sorted, int n, long* largest) { *largest = sorted[n - 1]; }");
  auto results = race("--lab lab --runs 2 --code last.cpp --via ''");
  ASSERT_TRUE(ends_as(results["last.cpp"], "passed"));
  EXPECT_EQ(results["last.cpp"]["answer"], results[""]["answer"]);
  EXPECT_EQ(std::stoi(results[""]["answer"].get<std::string>()) / 9, 499);
}

TEST_F(Labs, AMistakeInTheReferenceIsNamedWithItsLine) {
  ASSERT_EQ(cli("new-lab lab").status, 0);
  folder.write("lab/reference.cpp",
               "void solve(float a, const float* x, float* y, long long n) {\n  y[0] = z;\n}");
  const Outcome outcome = cli("run --lab lab --size 10");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "reference.cpp: It does not compile. Line 2"));

  folder.write("lab/reference.cpp",
               "void solve(float a, const float* x, float* y, long long n) {\n  y[n] = 1;\n}");
  const Outcome straying = cli("run --lab lab --size 10");
  EXPECT_EQ(straying.status, 2);
  EXPECT_TRUE(contains(straying.err, "past the end of y"));
}

}  // namespace
}  // namespace speedlab::testing
