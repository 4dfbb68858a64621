// Limits, warnings, timelines and comparisons.
#include <gmock/gmock.h>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/comparison.hpp"
#include "compute/analysis/roofline.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/backends/tracing.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/measure/limits.hpp"
#include "compute/measure/runner.hpp"
#include "tests/support/made_up_report.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Report on_made_up_limits(const MadeUpReport& run) {
  Report report = run.report();
  report.machine.limits = {10e9, 40e9, 50e9, 400e9, 1e12, 10e12, 20e9};
  return report;
}

std::string bound_on_made_up_limits(const MadeUpReport& run) {
  const Report report = on_made_up_limits(run);
  return bound_of(report, report.results.front());
}

TEST(Bounds, NameTheLimitThatBinds) {
  // 10,000² cells move 1.2 GB.
  EXPECT_EQ(bound_on_made_up_limits(MadeUpReport().size(10'000).passed(Backend::serial, 240)),
            "memory-bound: 50% of the measured bandwidth");
  EXPECT_EQ(bound_on_made_up_limits(MadeUpReport().size(10'000).passed(Backend::openmp, 40)),
            "memory-bound: 75% of the measured bandwidth");
  EXPECT_EQ(bound_on_made_up_limits(MadeUpReport().size(500).passed(Backend::serial, 0.1)),
            "fits in cache: 30.0 GB/s");
  EXPECT_EQ(bound_on_made_up_limits(MadeUpReport().size(10'000).passed(Backend::cuda, 100, 0.02)),
            "copying: 40% of the measured bus speed; kernel memory-bound: 60% of the measured "
            "bandwidth");
  EXPECT_EQ(bound_on_made_up_limits(MadeUpReport("matrix-multiply").passed(Backend::serial, 400)),
            "compute-bound: 10% of the measured integer rate");
  EXPECT_EQ(bound_on_made_up_limits(MadeUpReport("prime-count").passed(Backend::serial, 400)), "");
}

std::string roofline_headline(const Report& report) {
  return roofline_of(report, inputs_under_roofs(report).at(0)).explanation.headline;
}

TEST(Bounds, AUsersFileIsCountedByTheProblemsOwnWork) {
  const Report report =
      on_made_up_limits(MadeUpReport().size(10'000).file("mine.cpp").passed(Backend::serial, 150));
  EXPECT_EQ(bound_of(report, report.results[0]),
            "memory-bound: 80% of the measured bandwidth by the textbook's counts");
  EXPECT_NEAR(limit_reached(report, report.results[0]).value().share, 0.8, 1e-9);
  EXPECT_EQ(roofline_headline(report),
            "mine.cpp reaches 80% of the speed that memory bandwidth allows, by the textbook's "
            "counts.");
}

TEST(Bounds, AFileThatDoesLessThanIsCountedIsNotAtTheLimit) {
  // The textbook's 50 million operations take 1 ms at the integer rate, and two passes need a
  // fifth.
  const auto blur = [](double milliseconds) {
    return on_made_up_limits(
        MadeUpReport("blur").size(1000).file("mine.cpp").passed(Backend::serial, milliseconds));
  };
  const Report close = blur(1.1);
  EXPECT_FALSE(limit_reached(close, close.results[0]));
  const Report above = blur(0.7);
  EXPECT_FALSE(limit_reached(above, above.results[0]));
  EXPECT_THAT(bound_of(above, above.results[0]), ::testing::StartsWith("unknown"));
  EXPECT_THAT(roofline_headline(above), HasSubstr("above its roof by the textbook's counts"));
}

TEST(Bounds, TheTunedProductHasAPointAndNoShare) {
  const Report report = on_made_up_limits(
      MadeUpReport("matrix-multiply").size(1000).level(tuned_level).passed(Backend::serial, 50));
  EXPECT_FALSE(limit_reached(report, report.results[0]));
  EXPECT_EQ(bound_of(report, report.results[0]), "not measured for the units that it runs on");
  EXPECT_THAT(roofline_headline(report), HasSubstr("does 40.0 Gop/s, on units that the roof"));
}

TEST(Bounds, TheTunedProductInOpenClIsUnderThePlainRoof) {
  Report report = MadeUpReport("matrix-multiply")
                      .size(1000)
                      .level(tuned_level)
                      .passed(Backend::opencl, 2)
                      .report();
  report.machine.opencl.devices = {{.name = "Acme", .is_gpu = true}};
  report.machine.limits.opencl_bandwidth = 1e12;
  report.machine.limits.opencl_operations = 4e12;
  EXPECT_THAT(roofline_headline(report), HasSubstr("25% of the peak rate of arithmetic"));
}

TEST(Bounds, WorkThatMovesNoDataIsUnderTheFlatRoof) {
  EXPECT_EQ(roofline_headline(on_made_up_limits(
                MadeUpReport("square-search").size(1'000'000'000).passed(Backend::serial, 160))),
            "Serial reaches 50% of the peak rate of arithmetic.");
}

TEST(Bounds, LimitsAreMeasuredOnce) {
  Machine machine = describe_host();
  const Limits limits = measure_limits(machine, -1, {});
  for (const double rate : {limits.core_bandwidth, limits.cpu_bandwidth, limits.core_operations,
                            limits.cpu_operations}) {
    EXPECT_GT(rate, 0);
  }
  EXPECT_EQ(limits.gpu_operations, 0);

  machine.limits = {1, 2, 3, 4};
  const Limits kept = measure_limits(machine, -1, {});
  EXPECT_THAT((std::array{kept.core_bandwidth, kept.cpu_bandwidth, kept.core_operations,
                          kept.cpu_operations}),
              ElementsAre(1, 2, 3, 4));
}

TEST(Bounds, CancelledLimitsStayUnmeasured) {
  std::stop_source cancel;
  cancel.request_stop();
  EXPECT_EQ(measure_limits(describe_host(), -1, cancel.get_token()).core_bandwidth, 0);
}

TEST(Warnings, NameWhatSpoilsAMeasurement) {
  Report report = MadeUpReport().passed(Backend::serial, 10).passed(Backend::openmp, 2).report();
  report.results[0].other_load = 2;  // Serial code has cores to spare.
  EXPECT_TRUE(warnings_of(report).empty());
  report.results[1].other_load = 1.5;
  retime(report.results[1], [](Measurement& times) { times.time.upper_quartile *= 1.5; });
  report.machine.debug_build = true;
  EXPECT_THAT(warnings_of(report),
              ElementsAre(HasSubstr("debug build"), HasSubstr("1.5 cores"), HasSubstr("±26%")));
}

TEST(Warnings, CountOnlyTheCoresThatTheRunMayUse) {
  Report report = MadeUpReport().threads(2).passed(Backend::openmp, 2).report();
  report.machine.cpu.allowed_cores = 2;
  report.results[0].other_load = 1.5;
  EXPECT_THAT(warnings_of(report), ElementsAre(HasSubstr("1.5 cores")));
  report.results[0].other_load = 0.2;
  EXPECT_TRUE(warnings_of(report).empty());
  report.machine.cpu.logical_cores = 2;
  report.results[0].other_load = 40;  // As version 1.0 stored it in a cpuset.
  EXPECT_TRUE(warnings_of(report).empty());
}

Span span_in_ms(int lane, double begin, double end, Work work = Work::busy) {
  return {lane, work, Duration(begin * 1e6), Duration(end * 1e6)};
}

std::string timeline_finding(Backend backend, int lanes, const std::vector<Span>& spans,
                             bool joined = false) {
  Report report = MadeUpReport().passed(backend, 10).report();
  report.results[0].trace = Trace{lanes, Duration(10e6), spans, joined};
  return sentence_of(report, timeline_chart(report, report.results[0]).claim);
}

TEST(Timeline, TellsImbalanceAndOverlap) {
  EXPECT_THAT(timeline_finding(Backend::openmp, 2, {span_in_ms(0, 0, 4), span_in_ms(1, 0, 10)}),
              HasSubstr("busy 40% of the time, and another 100%"));
  EXPECT_THAT(timeline_finding(Backend::openmp, 2, {span_in_ms(0, 0, 9.5), span_in_ms(1, 0, 10)}),
              HasSubstr("is even"));
  EXPECT_THAT(
      timeline_finding(Backend::cuda, 3,
                       {span_in_ms(0, 0, 8, Work::copy_in), span_in_ms(2, 5, 10, Work::copy_out)}),
      HasSubstr("copies for 100% of the time and computes for 0.0%, and its steps overlap"));
}

TEST(Timeline, CoarseningJoinsNeighboursAndKeepsTheirLength) {
  Trace trace{
      1,
      Duration(10e6),
      {span_in_ms(0, 0, 1), span_in_ms(0, 6, 7), span_in_ms(0, 3, 4), span_in_ms(0, 8, 9.5)}};
  coarsen(trace, 3);
  EXPECT_THAT(trace.spans, ElementsAre(span_in_ms(0, 0, 2), span_in_ms(0, 6, 8.5)));
}

TEST(Timeline, AFullLaneKeepsItsBusyTimeSpreadAsItWas) {
  using std::chrono::microseconds;
  Progress progress(2);
  progress.start_tracing();
  progress.begin_phase();
  for (int turn = 0; turn < 50'000; ++turn) {
    const auto begin = progress.phase_start() + microseconds(10) * turn;
    progress.lane(1).note_busy(begin, begin + microseconds(1));
  }
  const Trace trace = trace_of(progress, 2, Duration(500e6));
  EXPECT_LE(trace.spans.size(), Trace::most_spans);
  Duration busy{};
  for (const Span& span : trace.spans) {
    busy += span.end - span.begin;
    EXPECT_LT(span.end - span.begin, trace.length / 1000);
  }
  EXPECT_EQ(busy, Duration(50e6));
}

TEST(Timeline, JoiningDoesNotMakeAGpusStepsOverlap) {
  Trace trace{3, Duration(10e6), {}};
  for (int turn = 0; turn < 5000; ++turn) {
    const Duration begin(2000.0 * turn);
    trace.spans.push_back({0, Work::copy_in, begin, begin + Duration(800)});
    trace.spans.push_back({1, Work::kernel, begin + Duration(800), begin + Duration(1000)});
    trace.spans.push_back({2, Work::copy_out, begin + Duration(1000), begin + Duration(1800)});
  }
  coarsen(trace);
  EXPECT_LE(trace.spans.size(), Trace::most_spans);
  EXPECT_THAT(timeline_finding(Backend::cuda, 3, trace.spans, trace.joined),
              HasSubstr("copies for 80% of the time and computes for 10%, one step after another"));
}

TEST(Timeline, ManySpansThatWereNotJoinedDoOverlap) {
  std::vector<Span> spans;
  for (int turn = 0; turn < 400; ++turn) {
    const Duration begin(25'000.0 * turn);
    spans.push_back({0, Work::copy_in, begin, begin + Duration(10'000)});
    spans.push_back({1, Work::kernel, begin, begin + Duration(10'000)});
  }
  EXPECT_THAT(timeline_finding(Backend::cuda, 3, spans), HasSubstr("its steps overlap"));
}

Report traced_prime_run(const char* backend, const Machine& machine) {
  PlanText text;
  text.workload = "prime-count";
  text.options["schedule"] = "static, dynamic, guided";
  text.sizes = "1e5";
  text.threads = "3";
  text.backends = backend;
  text.runs = "2";
  Plan plan = parse_plan(text, machine.cpu);
  plan.trace = true;
  return run_plan(find_workload(plan.workload), plan, machine);
}

TEST(Timeline, EachScheduleIsTracedOutsideItsSamples) {
  const Report report = traced_prime_run("serial, openmp", describe_host());
  ASSERT_EQ(report.results.size(), 4U);
  EXPECT_EQ(job_name("prime-count", report.results[2].job),
            "prime-count/openmp/textbook/size:100000/threads:3/schedule:dynamic");
  for (const Result& result : report.results) {
    EXPECT_EQ(result.answer, "9592");
    EXPECT_EQ(result.measurement().value().samples.size(), 2U);
    EXPECT_EQ(result.trace.value().lanes, result.threads);
    EXPECT_FALSE(result.trace.value().spans.empty());
  }
}

TEST(Timeline, cuda_HasItsThreeLanesAndItsLimits) {
  const Machine machine = describe_machine();
  if (machine.cuda.gpus.empty()) GTEST_SKIP() << machine.cuda.obstacle;
  const Result result = traced_prime_run("cuda", machine).results.at(0);
  EXPECT_EQ(result.trace.value().spans.front().work, Work::copy_in);
  EXPECT_EQ(result.trace.value().spans.back().work, Work::copy_out);
  EXPECT_GT(result.occupancy.value(), 0);
  EXPECT_GT(measure_limits(machine, 0, {}).gpu_operations, 0);
}

TEST(Comparison, SaysWhatDiffersAndNeverMixesMachines) {
  const Report now = MadeUpReport().passed(Backend::serial, 100).passed(Backend::cuda, 5).report();
  Report before =
      MadeUpReport().block({32}).passed(Backend::serial, 101).passed(Backend::cuda, 10).report();
  const Page page = pages_of(now).front();
  TimesChart chart = times_chart(now, page);
  EXPECT_THAT(sentences_of(now, add_comparison(chart, now, page, before)),
              ElementsAre("CUDA is 2.0× faster than in the other run."));
  EXPECT_THAT(chart.captions.subtitle, HasSubstr("with block 32,"));
  EXPECT_EQ(chart.panels.at(0).bars.at(3).label, "CUDA, block 32 (before)");

  before.machine.cpu.name = "Lab server";
  chart = times_chart(now, page);
  EXPECT_TRUE(add_comparison(chart, now, page, before).empty());
  EXPECT_THAT(chart.captions.footer, HasSubstr("Pale bars: Lab server"));
}

}  // namespace
}  // namespace speedlab::testing
