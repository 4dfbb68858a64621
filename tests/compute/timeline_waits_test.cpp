// Timelines that tell work from waiting: how they are kept, stored and put into words.
#include <gmock/gmock.h>

#include "compute/analysis/timeline.hpp"
#include "compute/backends/cpu/hooks/lane.hpp"
#include "compute/formats/report_json.hpp"
#include "tests/support/made_up_report.hpp"

namespace speedlab::testing {
namespace {

using ::testing::HasSubstr;

/// Each lane works, waits for a lock and then at a barrier, for these percentages of 10 ms.
Trace trace_with_shares(const std::vector<std::array<double, 3>>& lanes) {
  Trace trace{static_cast<int>(lanes.size()), Duration(10e6), {}, false, std::vector<Span>{}};
  int lane = 0;
  for (const auto& [busy, lock, barrier] : lanes) {
    const auto at = [](double percent) { return Duration(percent * 1e5); };
    trace.spans.push_back({lane, Work::busy, {}, at(busy)});
    trace.waits->push_back({lane, Work::lock, at(busy), at(busy + lock)});
    trace.waits->push_back({lane++, Work::barrier, at(busy + lock), at(busy + lock + barrier)});
  }
  return trace;
}

std::string said_of_last(Report report, const Trace& trace) {
  report.results.back().trace = trace;
  return sentence_of(report, timeline_chart(report, report.results.back()).claim);
}

TEST(TimelineWaits, ALockComesBeforeTheLoad) {
  const Trace trace = trace_with_shares({{10, 90, 0}, {10, 50, 40}});
  const auto said_for_median = [&](double milliseconds) {
    return said_of_last(MadeUpReport().threads(2).passed(Backend::openmp, milliseconds).report(),
                        trace);
  };
  EXPECT_EQ(said_for_median(10), "The threads wait for a lock 70% of the time, and work for 10%.");
  EXPECT_THAT(said_for_median(5), HasSubstr("wait for a lock"));
  EXPECT_THAT(said_for_median(1), HasSubstr("not typical"));
}

TEST(TimelineWaits, BusyThreadsThatLoseToSerialCodeAreNotCalledEven) {
  const Trace trace = trace_with_shares({{100, 0, 0}, {100, 0, 0}});
  const auto said = [&](const char* level, double serial) {
    MadeUpReport run("array-sum");
    run.passed(Backend::serial, serial).level(level).threads(2).passed(Backend::openmp, 10);
    return said_of_last(run.report(), trace);
  };
  EXPECT_THAT(said("atomic", 1), HasSubstr("has atomics"));
  EXPECT_THAT(said("false-sharing", 1), HasSubstr("take 20× as long as serial code"));
  EXPECT_THAT(said("atomic", 19), HasSubstr("The load is even"));
  EXPECT_THAT(said(textbook_level, 12), HasSubstr("The load is even"));
}

TEST(TimelineWaits, AFilesAtomicsAreFoundOutsideItsComments) {
  const auto said = [](const char* source) {
    Report report = MadeUpReport().threads(2).file("a.cpp").passed(Backend::openmp, 10).report();
    report.plan.code = {{"a.cpp", Backend::openmp, false, source}};
    return said_of_last(report, trace_with_shares({{100, 0, 0}, {60, 0, 40}}));
  };
  EXPECT_THAT(said("#pragma omp atomic"), HasSubstr("has atomics"));
  EXPECT_THAT(said("// No atomic is needed."), HasSubstr("uneven"));
}

TEST(TimelineWaits, AThreadThatOnlyJoinsTheOthersIsNoPartOfTheLoad) {
  EXPECT_THAT(
      said_of_last(MadeUpReport().threads(2).file("a.cpp").passed(Backend::threads, 10).report(),
                   trace_with_shares({{2, 0, 98}, {95, 0, 0}, {95, 0, 0}})),
      HasSubstr("The load is even: the threads are busy 95%"));
}

TEST(TimelineWaits, AreStoredApartAndATraceWithoutThemSaysSo) {
  Report report = MadeUpReport().threads(2).passed(Backend::openmp, 10).report();
  Trace& trace = report.results[0].trace.emplace(trace_with_shares({{10, 90, 0}, {10, 50, 40}}));
  EXPECT_EQ(parse_report(to_json(report)).results.at(0).trace, trace);
  trace.waits.reset();
  const Report earlier = parse_report(to_json(report));
  const TimelineChart chart = timeline_chart(earlier, earlier.results.at(0));
  EXPECT_FALSE(shows_waits(chart));
  EXPECT_THAT(chart.captions.subtitle, HasSubstr("busy or held up by a lock"));
}

TEST(TimelineWaits, KeepTheirSharesAndALongOneItsPlaceWhenJoined) {
  std::vector<hooks::Slice> slices(64);
  hooks::Lane lane;
  lane.start(0, slices.data(), 64);
  const auto spend = [&](hooks::State state, double time) {
    lane.state = state;
    lane.note(lane.since + time);
  };
  for (int turn = 0; turn < 100'000; ++turn) {
    spend(hooks::State::working, 1);
    spend(hooks::State::lock, 9);
  }
  spend(hooks::State::barrier, 1e6);
  lane.squeeze(20);

  std::map<hooks::State, double> times;
  std::pair<double, double> last;
  int spans = 0;
  lane.each_span([&](hooks::State state, double begin, double end) {
    EXPECT_GE(begin, last.second);
    last = {begin, end};
    times[state] += end - begin;
    ++spans;
  });
  EXPECT_LE(spans, 40);
  EXPECT_EQ(times[hooks::State::working], 1e5);
  EXPECT_EQ(times[hooks::State::lock], 9e5);
  EXPECT_EQ(last, std::pair(1e6, 2e6));
}

}  // namespace
}  // namespace speedlab::testing
