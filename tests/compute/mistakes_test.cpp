#include <gtest/gtest.h>

#include <algorithm>

#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/workloads/sources.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

Result try_overflow(Backend backend, Index size, const std::string& target) {
  const WorkloadCode& workload = find_workload("square-search");
  Plan plan = quick_plan(workload, {size}, {backend}, "overflow");
  plan.options["target"] = {target};
  return run_plan(workload, plan, describe_machine()).results.at(0);
}

Result try_on_primes(const std::string& level, Backend backend, Index size) {
  const WorkloadCode& workload = find_workload("prime-count");
  Plan plan = quick_plan(workload, {size}, {backend}, level);
  plan.runs = 3;
  return run_plan(workload, plan, describe_machine()).results.at(0);
}

TEST(Mistakes, RunOnlyWhenNamed) {
  PlanText text;
  text.workload = "prime-count";
  text.levels = "all";
  EXPECT_EQ(parse_plan(text, {}).levels,
            (std::vector<std::string>{"textbook", "sync", "workers", "tuned"}));
  text.levels = "all, race";
  EXPECT_EQ(parse_plan(text, {}).levels.back(), "race");
  text.workload = "matrix-multiply";
  text.levels = "all";
  EXPECT_EQ(parse_plan(text, {}).levels,
            (std::vector<std::string>{"textbook", "ikj", "tiled", "pinned", "hybrid", "tuned"}));
}

TEST(Mistakes, OverflowFindsRootsOf17AndGetsNoTime) {
  const Result result = try_overflow(Backend::openmp, 1'000'000'000, "17");
  EXPECT_TRUE(has_status(result, Status::wrong));
  EXPECT_EQ(result.message, "Expected 0 but got 2.");
  EXPECT_FALSE(result.measurement());
  // 65,536² wraps to 0, as does the square of each of its multiples.
  EXPECT_EQ(try_overflow(Backend::serial, 200'000, "0").answer, "7");
}

TEST(Mistakes, ALuckyOneSaysSoAndKeepsItsStatusInAFile) {
  const WorkloadCode& workload = find_workload("square-search");
  const Report report =
      run_plan(workload, quick_plan(workload, {200'000}, {Backend::serial}, "overflow"), {});
  const Result result = parse_report(to_json(report)).results.at(0);
  EXPECT_TRUE(has_status(result, Status::lucky));
  EXPECT_TRUE(contains(result.message, "the bug is still there"));
  EXPECT_FALSE(result.measurement());
}

// Whether threads collide is up to the machine, but a race can only lose primes.
TEST(Mistakes, ARaceNeverPasses) {
  const Result result = try_on_primes("race", Backend::openmp, 200'000);
  EXPECT_LE(std::stoi(result.answer), 17'984);
  EXPECT_TRUE(has_status(result, result.answer == "17984" ? Status::lucky : Status::wrong));
}

TEST(Mistakes, TheirLinesAreQuotedFromTheSource) {
  int quoted = 0;
  for (const Workload& described : catalog()) {
    const WorkloadCode& workload = find_workload(described.id);
    const std::vector<Source> sources = sources_of(workload);
    for (const Source& source : sources) {
      if (source.variant == nullptr || !workload.find_level(source.variant->level)->mistake)
        continue;
      const Variant* twin =
          workload.find_variant(source.variant->bug.right_level, source.variant->backend);
      const Source& right = *std::ranges::find(sources, twin, &Source::variant);
      EXPECT_TRUE(contains(std::string(source.text), source.variant->bug.faulty));
      EXPECT_TRUE(contains(std::string(right.text), source.variant->bug.right));
      ++quoted;
    }
  }
  EXPECT_EQ(quoted, 20);
}

TEST(Mistakes, On_cuda_AllFourShow) {
  const CudaInfo cuda = describe_cuda();
  if (cuda.gpus.empty()) GTEST_SKIP() << cuda.obstacle;
  EXPECT_EQ(try_overflow(Backend::cuda, 200'000, "0").answer, "7");
  EXPECT_TRUE(has_status(try_on_primes("race", Backend::cuda, 1'000'000), Status::wrong));

  // How pow() rounds is up to the toolkit.
  const Result nine = try_on_primes("float-sqrt", Backend::cuda, 9);
  EXPECT_EQ(nine.answer, nine.status() == Status::lucky ? "4" : "5");

  const Result early = try_on_primes("no-sync", Backend::cuda, 5'000'000);
  EXPECT_TRUE(has_status(early, Status::wrong));
  EXPECT_TRUE(contains(early.message, "would claim"));
}

}  // namespace
}  // namespace speedlab::testing
