#include "compute/analysis/sweep.hpp"

#include <gmock/gmock.h>

#include "compute/analysis/sweep_lists.hpp"
#include "compute/formats/plan_text.hpp"
#include "tests/support/made_up_report.hpp"

namespace speedlab::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

ScalingChart first_sweep(const MadeUpReport& made_up) {
  const Report report = made_up.report();
  return scaling_chart(report, sweeps_of(report).at(0), Baselines(report));
}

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
  const ScalingChart chart = first_sweep(amdahl_run(0.1, {1, 2, 4, 8, 64}));
  EXPECT_THAT(
      chart.findings,
      ElementsAre(AllOf(HasSubstr("best from 8 threads: 4.7× faster, an efficiency of 59%"),
                        HasSubstr("10% of it were serial"), HasSubstr("caps it at 10×"),
                        HasSubstr("64 threads take turns on 8 cores, and gain nothing clear"))));
  EXPECT_EQ(chart.marks.front().x, 8);
  EXPECT_NEAR(chart.graphs.at(1).curves.front().points.at(1).y, 1 / 1.1, 1e-9);
}

TEST(ThreadSweep, FitsNothingToTooFewCounts) {
  EXPECT_THAT(first_sweep(amdahl_run(0.1, {1, 2, 4, 64})).findings,
              ElementsAre(Not(HasSubstr("Amdahl"))));
}

TEST(ThreadSweep, ClaimsNoGainWithinTheNoise) {
  EXPECT_THAT(first_sweep(amdahl_run(0.99, {2, 4})).findings,
              ElementsAre(HasSubstr("gains nothing clear")));
}

TEST(BlockSweep, NamesTheBestBlockItsTiesAndTheCostOfPartWarps) {
  MadeUpReport run;
  run.block({1}).passed(Backend::cuda, 320).block({128}).passed(Backend::cuda, 10.1);
  run.block({256}).passed(Backend::cuda, 10).block({1024}).passed(Backend::cuda, 13);
  EXPECT_THAT(
      first_sweep(run).findings,
      ElementsAre(AllOf(HasSubstr("fastest with block 256, at 9.00 ms, with 1 other within noise"),
                        HasSubstr("Block 1 fills only 3.1%"), HasSubstr("32× slower"))));
}

TEST(BlockSweep, NamesNoWinnerAmongEquals) {
  MadeUpReport run;
  run.block({128}).passed(Backend::cuda, 10.1).block({256}).passed(Backend::cuda, 10);
  EXPECT_THAT(first_sweep(run).findings, ElementsAre(HasSubstr("no block is clearly faster")));
}

TEST(SizeSweep, MarksEachOvertakingWithAndWithoutCopies) {
  MadeUpReport run;
  for (const Index size : {10, 100, 1000, 10'000}) {
    const auto work = static_cast<double>(size);
    run.size(size).passed(Backend::serial, work).passed(Backend::openmp, 40 + work / 8);
    run.passed(Backend::cuda, 500, 0.1);
  }
  std::map<std::string, double> marks;
  for (const AxisMark& mark : first_sweep(run).marks) marks[mark.label] = mark.x;
  const std::map<std::string, double> expected{{"OpenMP overtakes serial", 100},
                                               {"CUDA overtakes serial", 1000},
                                               {"CUDA overtakes OpenMP", 10'000},
                                               {"the kernel alone overtakes serial", 100},
                                               {"the kernel alone overtakes OpenMP", 100}};
  EXPECT_EQ(marks, expected);
}

TEST(SizeSweep, ALeadThatIsLostAgainIsNoOvertaking) {
  MadeUpReport run;
  run.size(10).passed(Backend::serial, 1).passed(Backend::openmp, 2);
  run.size(20).passed(Backend::serial, 4).passed(Backend::openmp, 2);
  run.size(30).passed(Backend::serial, 9).passed(Backend::openmp, 8.9);
  run.size(40).stopped(Backend::serial, 10, 20);
  const ScalingChart chart = first_sweep(run);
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
  EXPECT_THAT(
      labels,
      ElementsAre("By size: 2 threads, data: course", "By size: 4 threads, data: course",
                  "By threads: 10 × 10, data: course", "By threads: 20 × 20, data: course"));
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
