// The user's own code for the workloads whose answers have a tolerance, a spare or a picture.
#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

using ArrayCode = WithCode;

TEST_F(ArrayCode, HeatMayUseItsSpareAsItLikesButNotWorkInPlace) {
  ASSERT_EQ(cli("starter heat --backend serial --level in-place --output wrong.cpp").status, 0);
  folder.write("right.cpp", R"(void solve(float* plate, float* spare, int n, int steps) {
    for (int step = 0; step < steps; ++step) {
      for (int i = 0; i < n * n; ++i) spare[i] = plate[i] / 4;
      for (int y = 1; y < n - 1; ++y)
        for (int i = y * n + 1; i < y * n + n - 1; ++i)
          plate[i] = spare[i + 1] + spare[i + n] + spare[i - 1] + spare[i - n];
    }
  })");
  auto results = race("heat --size 70 --runs 2 --level code --code right.cpp --code wrong.cpp");
  EXPECT_TRUE(ends_as(results["right.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["wrong.cpp"], "wrong", "smallest size"));
  EXPECT_EQ(results["wrong.cpp"]["pictures"][1]["rows"].size(), 70U);
}

TEST_F(ArrayCode, HeatIsTimedOnAPlateThatChanges) {
  const auto code = [](const char* start) {
    return fmt::format(R"(#include <algorithm>
      #include <vector>
      void solve(float* plate, float* spare, int n, int steps) {{
        {}
        for (int step = 0; step < steps; ++step) {{
          std::copy_n(plate, n * n, spare);
          for (int y = 1; y < n - 1; ++y)
            for (int i = y * n + 1; i < y * n + n - 1; ++i)
              plate[i] = (spare[i + 1] + spare[i + n] + spare[i - 1] + spare[i - n]) / 4;
        }}
      }})",
                       start);
  };
  folder.write("from_spare.cpp", code("std::copy_n(spare, n * n, plate);"));
  folder.write("first_plate.cpp", code(R"(if (n == 70) {
    static const std::vector<float> first(plate, plate + n * n);
    std::copy_n(first.data(), n * n, plate);
  })"));
  auto results =
      race("heat --size 70 --runs 2 --level code --code from_spare.cpp --code first_plate.cpp");
  EXPECT_TRUE(ends_as(results["from_spare.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["first_plate.cpp"], "wrong", "timed call with other input"));
}

TEST_F(ArrayCode, ThatIsRightAtTheChosenSizeIsDrawnAtOneWhereItIsWrong) {
  folder.write("even.cpp", R"(void solve(const unsigned char* bytes, long long n, unsigned* bins) {
    for (long long i = 0; i < n / 2 * 2; ++i) ++bins[bytes[i]];
  })");
  auto results = race("histogram --size 4096 --runs 2 --level code --code even.cpp");
  EXPECT_TRUE(ends_as(results["even.cpp"], "wrong", "At size 1:"));
  EXPECT_TRUE(
      contains(results["even.cpp"]["pictures"][0]["title"].get<std::string>(), "(at size 1,031)"));
}

TEST_F(ArrayCode, MandelbrotMayRoundDifferentlyButNotMiscount) {
  const auto code = [](const char* first_count) {
    return fmt::format(
        R"(void solve(int* counts, int rows, int columns, float left, float top, float step, int limit) {{
      for (int i = 0; i < rows * columns; ++i) {{
        const double cx = left + i % columns * double(step), cy = top + i / columns * double(step);
        double x = 0, y = 0;
        for (counts[i] = {}; counts[i] < limit && x * x + y * y <= 4; ++counts[i]) {{
          const double next = (x + y) * (x - y) + cx;
          y = 2 * x * y + cy;
          x = next;
        }}
      }}
    }})",
        first_count);
  };
  folder.write("doubles.cpp", code("0"));
  folder.write("one.cpp", code("1"));
  // No rounding lets c = −2, which is on the circle, pass the limit.
  folder.write("over.cpp", code("cx == -2 && cy == 0 ? limit + 1 : 0"));
  auto results = race(
      "mandelbrot --size 100 --runs 2 --level code --code doubles.cpp --code one.cpp --code "
      "over.cpp");
  EXPECT_TRUE(ends_as(results["over.cpp"], "wrong", " instead of 1 to "));
  EXPECT_TRUE(ends_as(results["doubles.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["one.cpp"], "wrong", "counts[0][0] holds 2 instead of 1."));
}

}  // namespace
}  // namespace speedlab::testing
