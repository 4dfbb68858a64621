// Each threshold and choice of the analysis, from both of its sides.
#include <gmock/gmock.h>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/comparison.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/sweep.hpp"
#include "compute/analysis/timeline.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/sentences.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::Pair;
using enum Backend;

constexpr Limits round_limits{10e9, 40e9, 50e9, 400e9, 1e12, 10e12, 20e9};

std::string first_bound(const MadeUpReport& run, const Limits& limits = round_limits) {
  Report report = run.report();
  report.machine.limits = limits;
  return bound_of(report, report.results.front());
}

std::vector<std::string> sentences_on(const MadeUpReport& run, const Limits& limits = {}) {
  Report report = run.report();
  report.machine.limits = limits;
  return first_sentences(report);
}

TEST(BoundEdges, AShareIsOfWhatTheThreadsInUseCanDo) {
  EXPECT_EQ(first_bound(MadeUpReport("matrix-multiply").threads(2).passed(openmp, 40)),
            "compute-bound: 50% of the measured integer rate");
  EXPECT_EQ(first_bound(MadeUpReport("matrix-multiply").passed(serial, 2000)),
            "compute-bound at best: 2.0% of the measured integer rate");
  EXPECT_EQ(first_bound(MadeUpReport().size(10'000).passed(serial, 110)),
            "memory-bound: at the measured bandwidth");
}

TEST(BoundEdges, TheSentenceSaysWhoseLimitItIs) {
  const auto sentences = [](const MadeUpReport& run) {
    Report report = run.report();
    report.machine.limits = round_limits;
    return bound_sentences(report, report.results.front());
  };
  EXPECT_EQ(sentences(MadeUpReport("matrix-multiply").threads(2).passed(openmp, 40)),
            "It reaches 50% of the speed of arithmetic that was measured for 2 cores.");
  EXPECT_EQ(sentences(MadeUpReport().size(10'000).passed(serial, 110)),
            "It reaches the memory bandwidth that was measured for 1 core.");
  EXPECT_EQ(
      sentences(MadeUpReport("matrix-multiply").file("sly.cpp").passed(serial, 1)),
      "It does less work than the textbook's counts say, so its share of the limit is not known.");
}

TEST(BoundEdges, NoShareIsGivenWithoutGrounds) {
  EXPECT_EQ(first_bound(MadeUpReport().passed(serial, 0.019)), "too short to reach any limit");
  EXPECT_EQ(first_bound(MadeUpReport().passed(serial, 5), {}), "");
  // 12 MB fit in the GPU's cache, though not in the CPU's, and the copies are the lesser part.
  EXPECT_EQ(first_bound(MadeUpReport().passed(cuda, 0.5, 0.8)), "fits in cache: 30.0 GB/s");
}

TEST(BoundEdges, EachLimitIsListedUnderItsName) {
  EXPECT_THAT(describe_limits(round_limits),
              ElementsAre(Pair("CPU memory", "40.0 GB/s (10.0 GB/s on one core)"),
                          Pair("CPU integers", "400 Gop/s (50.0 Gop/s on one core)"),
                          Pair("GPU memory", "1.00 TB/s"), Pair("GPU integers", "10.0 Top/s"),
                          Pair("Bus to GPU", "20.0 GB/s")));
  EXPECT_TRUE(describe_limits({}).empty());
}

TEST(NoiseEdges, TheWarningCountsWideSpreadsAndGivesTheWidest) {
  Report report = MadeUpReport().passed(serial, 1).passed(openmp, 1).passed(cuda, 1).report();
  const std::array spreads{0.3, 0.11, 0.09};
  for (std::size_t index = 0; index < spreads.size(); ++index) {
    retime(report.results[index], [&](Measurement& times) {
      Statistics& time = times.time;
      time.upper_quartile = time.lower_quartile + 2 * spreads.at(index) * time.median;
    });
  }
  EXPECT_THAT(warnings_of(report), ElementsAre(HasSubstr("2 results varied by up to ±30%")));
}

TEST(NoiseEdges, AClearDifferenceNeedsBothDistanceAndSeparateQuartiles) {
  const auto taking = [](double milliseconds) {
    return MadeUpReport().passed(serial, milliseconds).report().results[0].measurement().value();
  };
  EXPECT_FALSE(differ_clearly(taking(100), taking(102.5)));
  EXPECT_TRUE(differ_clearly(taking(100), taking(104)));

  Measurement scattered = taking(100);
  scattered.time.upper_quartile *= 1.5;
  EXPECT_FALSE(differ_clearly(scattered, taking(140)));

  Measurement few = taking(100);
  few.samples.resize(2);
  EXPECT_FALSE(differ_clearly(few, taking(108)));
  EXPECT_TRUE(differ_clearly(few, taking(112)));
}

TEST(NoiseEdges, ARunStoppedSoonerGivesNoSpeedup) {
  const Report report = MadeUpReport().stopped(serial, 10, 500).passed(openmp, 20).report();
  EXPECT_FALSE(Baselines(report).speedup(report.results[1]));
}

TEST(FindingEdges, TheFastestLeadsAndShortCopiesAreNotBlamed) {
  MadeUpReport run;
  run.passed(serial, 100).threads(2).passed(openmp, 50).threads(8).passed(openmp, 10);
  EXPECT_THAT(sentences_on(run.passed(cuda, 20, 0.75)),
              ElementsAre("OpenMP on 8 threads wins: 10× faster than serial.",
                          "OpenMP on 8 threads is 2.0× faster than CUDA.",
                          HasSubstr("more than 8 cores can explain")));
}

TEST(FindingEdges, ALimitIsNamedOnlyWhereMostOfItIsReached) {
  const auto taking = [](double milliseconds) {
    return sentences_on(MadeUpReport().size(10'000).passed(serial, milliseconds), round_limits);
  };
  EXPECT_THAT(taking(150), ElementsAre("Serial runs at 80% of the memory's measured speed."));
  EXPECT_THAT(taking(240), ElementsAre());
  EXPECT_THAT(taking(60), ElementsAre());
}

TEST(FindingEdges, ABorrowedBaselineIsNamed) {
  MadeUpReport run("matrix-multiply");
  EXPECT_THAT(sentences_on(run.passed(serial, 8).level("tiled").passed(cuda, 1)),
              ElementsAre(HasSubstr("8.0× faster than textbook serial")));
}

TEST(FindingEdges, BetterCodeIsJudgedOnTheSameThreadsAndTheBestBlock) {
  MadeUpReport run;
  run.passed(serial, 100).threads(2).passed(openmp, 50).threads(8).passed(openmp, 20);
  run.block({32}).passed(cuda, 9).block({256}).passed(cuda, 3);
  run.level("tuned").passed(serial, 99).passed(openmp, 5).passed(cuda, 1);
  EXPECT_THAT(sentences_on(run),
              ::testing::IsSupersetOf(
                  {"Tuned serial is within noise of textbook serial.",
                   "Tuned OpenMP on 8 threads is 4.0× faster than textbook OpenMP on 8 threads.",
                   "Tuned CUDA with block 256 is 3.0× faster than textbook CUDA with block 256."}));
}

TEST(FindingEdges, EveryWrongAnswerIsCountedAndLuckIsNamed) {
  MadeUpReport run("prime-count");
  run.wrong(serial).wrong(cuda).level("race").ended(openmp, Status::lucky, "");
  EXPECT_THAT(sentences_on(run), ElementsAre(HasSubstr("2 results are wrong"),
                                             HasSubstr("Race OpenMP on 8 threads was lucky")));
}

TEST(ComparisonEdges, ClaimsAChangeOnlyBetweenLikeAndLike) {
  const Report now = MadeUpReport().threads(4).passed(openmp, 10).report();
  const auto changes = [&](const MadeUpReport& other) {
    TimesChart chart = times_chart(now, pages_of(now).front());
    return sentences_of(now, add_comparison(chart, now, pages_of(now).front(), other.report()));
  };
  EXPECT_THAT(changes(MadeUpReport().passed(openmp, 20)), ElementsAre(HasSubstr("2.0× faster")));
  EXPECT_TRUE(changes(MadeUpReport().size(2000).passed(openmp, 20)).empty());
  EXPECT_TRUE(changes(MadeUpReport().passed(openmp, 20).threads(2).passed(openmp, 40)).empty());
}

TEST(ComparisonEdges, MarksTheOtherRunsBarsWithItsName) {
  const Report now = MadeUpReport().threads(4).passed(openmp, 10).report();
  Report other = MadeUpReport().passed(openmp, 20).report();
  other.name = "Monday";
  TimesChart chart = times_chart(now, pages_of(now).front());
  add_comparison(chart, now, pages_of(now).front(), other);
  const std::vector<Bar>& bars = chart.panels.at(0).bars;
  EXPECT_FALSE(bars.at(0).of_other_run);
  EXPECT_TRUE(bars.at(1).of_other_run);
  EXPECT_EQ(bars.at(1).label, "OpenMP, 8 threads (Monday)");
  EXPECT_THAT(chart.captions.subtitle, HasSubstr("with threads 8,"));
}

TEST(TimelineEdges, SpeaksOfNoBalanceOrOverlapThatIsNotThere) {
  const auto finding = [](Backend backend, int lanes) {
    Report report = MadeUpReport().passed(backend, 10).report();
    report.results[0].trace = Trace{lanes, Duration(10), {{0, Work::busy, {}, Duration(10)}}};
    return sentence_of(report, timeline_chart(report, report.results[0]).claim);
  };
  EXPECT_THAT(finding(serial, 1), HasSubstr("One thread"));
  EXPECT_THAT(finding(openmp, 8), HasSubstr("uneven"));
  EXPECT_THAT(finding(openmp, 9), HasSubstr("9 threads take turns on 8 cores"));
  EXPECT_THAT(finding(cuda, 3), HasSubstr("one step after another"));
}

TEST(SweepEdges, SpeedupsNeedSerialCodeOrOneThread) {
  MadeUpReport run;
  run.threads(2).passed(openmp, 50).threads(4).passed(openmp, 25);
  EXPECT_THAT(sweep_sentences(run.report()), ElementsAre(HasSubstr("no speed-up")));
  run.threads(1).passed(openmp, 100);
  EXPECT_EQ(chart_of_sweep(run.report()).graphs.at(0).curves.at(0).points.back().y, 4);
}

TEST(SweepEdges, TheFewestThreadsWinATieAndAmdahlCountsPhysicalCores) {
  MadeUpReport run;
  run.passed(serial, 100).threads(2).passed(openmp, 55).threads(4).passed(openmp, 32.5);
  run.threads(8).passed(openmp, 32.2).threads(16).passed(openmp, 64.4);
  Report report = run.report();
  report.machine.cpu.physical_cores = 4;
  EXPECT_THAT(sweep_sentences(report),
              ElementsAre(HasSubstr("best on 4 threads"),
                          "16 threads take turns on 8 cores, and are 2.0× slower than 8."));
}

TEST(SweepEdges, FullWarpsAreNeverBlamed) {
  MadeUpReport run;
  run.block({32}).passed(cuda, 20).block({256}).passed(cuda, 10);
  EXPECT_THAT(sweep_sentences(run.report()), ElementsAre(Not(HasSubstr("lanes"))));
}

TEST(SweepEdges, OnlyALeadThatWasWonIsMarkedAndOnlyForTheFirstLevel) {
  MadeUpReport run;
  for (const Index size : {100, 1000}) {
    const auto work = static_cast<double>(size);
    run.size(size).level("textbook").passed(serial, work).passed(openmp, work / 2);
    run.level("tuned").passed(serial, work / 10).passed(openmp, 50);
  }
  const ScalingChart chart = chart_of_sweep(run.report());
  EXPECT_THAT(sweep_sentences(run.report()),
              ElementsAre(HasSubstr("beats textbook serial at every size"),
                          HasSubstr("fastest at N = 1,000 is tuned OpenMP"),
                          HasSubstr("overtakes tuned serial between N = 100 and 1,000")));
  EXPECT_TRUE(chart.marks.empty());
}

TEST(SweepEdges, ARunUnderWayDrawsWhatItHasAndClaimsNothing) {
  MadeUpReport run;
  run.size(10).passed(serial, 8).passed(cuda, 2, 0.25).size(20).ended(serial, Status::pending, "");
  const ScalingChart chart = chart_of_sweep(run.report());
  EXPECT_TRUE(chart.claims.empty());
  EXPECT_THAT(chart.captions.footer, Not(HasSubstr("not drawn")));
  const Curve& kernel = chart.graphs.at(0).curves.back();
  EXPECT_EQ(kernel.kind, CurveKind::kernel);
  EXPECT_EQ(kernel.points.at(0).y, 0.5e6);
  const Report plain = MadeUpReport().passed(openmp, 1).passed(cuda, 1).report();
  EXPECT_TRUE(sweeps_of(plain).empty());
}

}  // namespace
}  // namespace speedlab::testing
