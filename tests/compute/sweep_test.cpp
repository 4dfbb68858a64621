#include "compute/analysis/sweep.hpp"

#include <gmock/gmock.h>

#include "compute/analysis/sweep_lists.hpp"
#include "compute/formats/plan_text.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/sentences.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// The made-up machine has eight cores.
MadeUpReport amdahl_run(double serial_share, const std::vector<int>& counts) {
  MadeUpReport run;
  run.passed(Backend::serial, 1000);
  for (const int threads : counts) {
    run.threads(threads).passed(Backend::openmp,
                                1000 * (serial_share + (1 - serial_share) / std::min(threads, 8)));
  }
  return run;
}

TEST(ThreadSweep, RecoversTheSerialShareAndExplainsCrowding) {
  const ScalingChart chart = chart_of_sweep(amdahl_run(0.1, {1, 2, 4, 8, 64}).report());
  EXPECT_THAT(
      sweep_sentences(amdahl_run(0.1, {1, 2, 4, 8, 64}).report()),
      ElementsAre("OpenMP does best on 8 threads: 4.7× faster than serial.",
                  "OpenMP scales as if 10% of it were serial, which caps its speed-up at 10×.",
                  "64 threads take turns on 8 cores, and are within noise of 8."));
  EXPECT_EQ(chart.marks.front().x, 8);
  EXPECT_NEAR(chart.graphs.at(1).curves.front().points.at(1).y, 1 / 1.1, 1e-9);
}

TEST(ThreadSweep, FitsNothingToTooFewCounts) {
  EXPECT_THAT(sweep_sentences(amdahl_run(0.1, {1, 2, 4, 64}).report()),
              ::testing::Each(Not(HasSubstr("were serial"))));
}

TEST(ThreadSweep, ClaimsNoGainWithinTheNoise) {
  EXPECT_THAT(sweep_sentences(amdahl_run(0.99, {2, 4}).report()),
              ElementsAre(HasSubstr("gains nothing clear")));
}

TEST(BlockSweep, NamesTheBestBlockItsTiesAndTheCostOfPartWarps) {
  MadeUpReport run;
  run.block({1}).passed(Backend::cuda, 320).block({128}).passed(Backend::cuda, 10.1);
  run.block({256}).passed(Backend::cuda, 10).block({1024}).passed(Backend::cuda, 13);
  EXPECT_THAT(
      sweep_sentences(run.report()),
      ElementsAre(
          HasSubstr("fastest with block 256, at 9.00 ms, with 1 other within noise"),
          "Block 1 uses 3.1% of its warps' lanes, and its kernel is 32× slower than block 256's."));
}

TEST(BlockSweep, NamesNoWinnerAmongEquals) {
  MadeUpReport run;
  run.block({128}).passed(Backend::cuda, 10.1).block({256}).passed(Backend::cuda, 10);
  EXPECT_THAT(sweep_sentences(run.report()),
              ElementsAre(HasSubstr("no block that is clearly faster")));
}

TEST(SizeSweep, MarksEachOvertakingWhereItsLinesCross) {
  MadeUpReport run;
  for (const Index size : {10, 100, 1000, 10'000}) {
    const auto work = static_cast<double>(size);
    run.size(size).passed(Backend::serial, work).passed(Backend::openmp, 40 + work / 8);
    run.passed(Backend::cuda, 500, 0.1);
  }
  std::map<std::string, double> marks;
  for (const AxisMark& mark : chart_of_sweep(run.report()).marks) marks[mark.label] = mark.x;
  EXPECT_EQ(marks.size(), 3U);
  EXPECT_NEAR(marks["CUDA overtakes serial"], 500, 1e-6);
  EXPECT_NEAR(marks["OpenMP overtakes serial"], 49, 1);
  EXPECT_THAT(sweep_sentences(run.report()),
              ElementsAre("CUDA overtakes serial between N = 100 and 1,000.",
                          "CUDA overtakes OpenMP between N = 1,000 and 10,000.",
                          "OpenMP overtakes serial between N = 10 and 100.",
                          "CUDA's kernel alone overtakes OpenMP between N = 10 and 100."));
}

TEST(SizeSweep, ALeadThatIsLostAgainIsNoOvertaking) {
  MadeUpReport run;
  run.size(10).passed(Backend::serial, 1).passed(Backend::openmp, 2);
  run.size(20).passed(Backend::serial, 4).passed(Backend::openmp, 2);
  run.size(30).passed(Backend::serial, 9).passed(Backend::openmp, 8.9);
  run.size(40).stopped(Backend::serial, 10, 20);
  const ScalingChart chart = chart_of_sweep(run.report());
  EXPECT_TRUE(chart.marks.empty());
  EXPECT_THAT(chart.captions.footer, HasSubstr("not drawn: 1 stopped"));
}

TEST(Sweeps, SeveralListsGiveAChoiceForEachOtherValue) {
  MadeUpReport run;
  for (const Index size : {10, 20}) {
    run.size(size).threads(2).passed(Backend::openmp, 2).threads(4).passed(Backend::openmp, 1);
  }
  const Report report = run.report();
  std::vector<std::string> labels;
  for (const Sweep& sweep : sweeps_of(report)) labels.push_back(sweep.label);
  EXPECT_THAT(labels, ElementsAre("By size: 2 threads, data: small numbers",
                                  "By size: 4 threads, data: small numbers",
                                  "By threads: 10 × 10, data: small numbers",
                                  "By threads: 20 × 20, data: small numbers"));
}

TEST(Sweeps, SuggestedListsAreValid) {
  const CpuInfo cpu = made_up_machine().cpu;
  for (const Workload& workload : catalog()) {
    const Index size = workload.size.initial;
    const auto sizes = parse_sizes(suggested_list(Dimension::size, workload, size, cpu), workload,
                                   Commas::may_be_both);
    EXPECT_GT(sizes.size(), 4U);
    EXPECT_EQ(sizes.back(), size);
    EXPECT_THAT(parse_threads(suggested_list(Dimension::threads, workload, size, cpu)),
                ElementsAre(1, 2, 4, 8, 16, 64));
  }
}

}  // namespace
}  // namespace speedlab::testing
