// The checks of the workloads on large arrays, and their mistakes.
#include <gmock/gmock.h>

#include "compute/backends/harness.hpp"
#include "compute/base/errors.hpp"
#include "tests/support/runs.hpp"

namespace speedlab::testing {
namespace {

using ::testing::HasSubstr;

/// Makes the problem of `input`, and solves it in this process with the textbook's serial code.
std::unique_ptr<Problem> solved_problem(const char* id, const Input& input) {
  const WorkloadCode& workload = find_workload(id);
  std::unique_ptr<Problem> problem = workload.make_problem(input, {});
  Progress progress(1);
  make_cpu_harness(*workload.find_code(textbook_level, Backend::serial), *problem,
                   {input, textbook_level}, {}, progress)
      ->run(1);
  EXPECT_TRUE(problem->judge({}).correct);
  return problem;
}

template <class T>
Judgement verdict_with_one_more(const char* id, const Input& input, const char* output,
                                Index cell) {
  const std::unique_ptr<Problem> problem = solved_problem(id, input);
  ++problem->out<T>(output)[cell];
  Judgement judgement = problem->judge({});
  EXPECT_FALSE(judgement.correct) << id;
  return judgement;
}

TEST(ArrayChecks, NameASingleWrongCell) {
  EXPECT_FALSE(verdict_with_one_more<long long>("array-sum", {1000, {}}, "sum", 0).correct);
  EXPECT_THAT(verdict_with_one_more<unsigned>("prefix-sum", {1000, {}}, "sums", 998).detail,
              HasSubstr("1 cell is wrong. sums[998] holds"));
  EXPECT_THAT(
      verdict_with_one_more<unsigned>("histogram", {9, {{"data", "constant"}}}, "bins", 32).detail,
      HasSubstr("bins[32] holds 10 instead of 9."));
  EXPECT_THAT(verdict_with_one_more<float>("transpose", {10, {}}, "out", 12).detail,
              HasSubstr("out[1][2] holds 23 instead of 22."));
}

TEST(ArrayChecks, MarkASingleWrongCellInTheirPictures) {
  for (const Judgement& judgement :
       {verdict_with_one_more<unsigned char>("blur", {600, {}}, "out", 600 * 600 - 1),
        verdict_with_one_more<float>("heat", {300, {{"steps", "5"}}}, "plate", 300 * 300 - 1),
        verdict_with_one_more<int>("mandelbrot", {300, {{"limit", "20"}}}, "counts",
                                   300 * 300 - 1)}) {
    ASSERT_FALSE(judgement.pictures.empty());
    EXPECT_EQ(std::ranges::count(judgement.pictures.back().pixels, Picture::wrong), 1);
    EXPECT_EQ(judgement.pictures.back().pixels.back(), Picture::wrong);
  }
}

TEST(ArrayChecks, AdmitNoMissingStepOfHeatAndNoNaN) {
  constexpr Index n = 128;
  const std::unique_ptr<Problem> problem = solved_problem("heat", {n, {{"steps", "96"}}});
  problem->out<float>("plate")[n + 1] = std::nanf("");
  EXPECT_FALSE(problem->judge({}).correct);
  std::copy_n(solved_problem("heat", {n, {{"steps", "95"}}})->out<float>("plate"), n * n,
              problem->out<float>("plate"));
  EXPECT_FALSE(problem->judge({}).correct);
}

TEST(ArrayChecks, AreSureOfNearlyAllOfMandelbrot) {
  constexpr Index n = 200;
  const std::unique_ptr<Problem> problem = solved_problem("mandelbrot", {n, {{"limit", "1000"}}});
  for (int& count : std::span(problem->out<int>("counts"), n * n)) count += count < 1000 ? 1 : -1;
  EXPECT_GT(std::ranges::count(problem->judge({}).pictures.front().pixels, Picture::wrong),
            n * n * 95 / 100);
}

TEST(ArrayChecks, AdmitNoMandelbrotThatTakesLateEscapesForBlack) {
  constexpr Index n = 400;
  const std::unique_ptr<Problem> problem = solved_problem("mandelbrot", {n, {{"limit", "1000"}}});
  for (int& count : std::span(problem->out<int>("counts"), n * n))
    count = count > 300 ? 1000 : count;
  const Judgement judgement = problem->judge({});
  EXPECT_FALSE(judgement.correct);
  EXPECT_THAT(judgement.detail, HasSubstr("No pixel escapes after step"));
  EXPECT_GT(std::ranges::count(judgement.pictures.front().pixels, Picture::wrong), 24);
}

TEST(ArrayMistakes, HeatInPlaceIsWrongAndGetsNoTime) {
  const WorkloadCode& heat = find_workload("heat");
  const Result result =
      run_plan(heat, quick_plan(heat, {40}, {Backend::serial}, "in-place"), describe_host())
          .results.front();
  EXPECT_TRUE(has_status(result, Status::wrong));
  EXPECT_FALSE(result.measurement());
  EXPECT_EQ(result.pictures.size(), 2U);
}

TEST(ArrayOptions, AreRefusedOutsideTheirBounds) {
  const OptionSpec& steps = *find_workload("heat").find_option("steps");
  EXPECT_EQ(parse_option_values("1e5", steps).front(), "100000");
  EXPECT_THROW(parse_option_values("0", steps), InputError);
  EXPECT_THROW(parse_option_values("2^31", *find_workload("mandelbrot").find_option("limit")),
               InputError);
}

}  // namespace
}  // namespace speedlab::testing
