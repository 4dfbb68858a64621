// From made-up results to marks, ranks, retakes and the published text.
#include "compute/analysis/marks.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compute/analysis/gradebook.hpp"
#include "compute/marking/retakes.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Result marked_file(const std::string& name, Backend backend, Status status) {
  Result result =
      Result::pending({.input = {}, .level = code_level, .backend = backend, .code = name});
  result.end_as(status);
  return result;
}

/// Half of its samples lie within `spread` of the median.
Result timed_file(const std::string& name, Backend backend, double milliseconds,
                  double spread = 0.01) {
  Result result = marked_file(name, backend, Status::pending);
  const Duration time = Seconds(milliseconds / 1000);
  result.pass(
      {{time, time, time}, 3, {time, time * (1 - spread), time * (1 + spread), time}, {}, {}});
  return result;
}

Result on_busy_cores(Result result) {
  result.other_load = 1;
  return result;
}

/// On one core, against a baseline of 8 ms. A file's name is its code too.
Report marked_report(const std::vector<Result>& results) {
  Report report;
  report.results = {timed_file("", Backend::serial, 8)};
  for (const Result& result : results) {
    report.results.push_back(result);
    report.plan.code.push_back({.name = result.job.code, .source = result.job.code});
  }
  return report;
}

Mark mark_for(const std::vector<Result>& results) {
  return mark_of("Ada <b>", marked_report(results));
}

TEST(Marks, TheBestFileOfEachBackEndCountsAndTheWorstOfThoseIsTheStatus) {
  const Result serial = timed_file("a.cpp", Backend::serial, 4);
  const Result parallel = timed_file("b.cpp", Backend::openmp, 2);
  const Result racy = marked_file("c.cpp", Backend::openmp, Status::wrong);
  const Mark passed = mark_for({serial, racy, parallel});
  EXPECT_EQ(passed.file, "b.cpp");
  EXPECT_EQ(passed.speedup, 4);
  EXPECT_THAT(passed.reason, HasSubstr("c.cpp did not pass"));

  for (const Result& worst : {racy, marked_file("d.cu", Backend::cuda, Status::checked),
                              marked_file("d.cu", Backend::cuda, Status::failed)}) {
    const Mark mark = mark_for({serial, worst});
    EXPECT_EQ(mark.status, worst.status());
    EXPECT_EQ(mark.file, worst.job.code);
    EXPECT_FALSE(mark.measurement || mark.speedup);
  }
}

TEST(Marks, AFileThatCouldNotRunLeavesTheMarkOpen) {
  const Result wrong = marked_file("a.cpp", Backend::serial, Status::wrong);
  for (const Backend backend : {Backend::serial, Backend::openmp})
    EXPECT_EQ(mark_for({wrong, marked_file("b.cpp", backend, Status::unavailable)}).status,
              Status::unavailable);
}

TEST(Marks, ASpoiledTimeIsNoMarkAndASpoiledBaselineGivesNoSpeedUp) {
  for (const Result& spoiled : {on_busy_cores(timed_file("a.cpp", Backend::serial, 12)),
                                timed_file("a.cpp", Backend::serial, 12, 0.8)}) {
    const Mark mark = mark_for({spoiled});
    EXPECT_EQ(mark.status, Status::passed);
    EXPECT_FALSE(mark.measurement || mark.speedup);
    const Report report = marked_report({spoiled});
    EXPECT_THAT(feedback_page({"", "", "", {mark}}, mark, &report), Not(HasSubstr("12.0 ms")));
    EXPECT_THAT(marks_advice({"", "", "", {mark}}), HasSubstr("Close other programs"));
  }
  Report report = marked_report({timed_file("a.cpp", Backend::serial, 2, 0.2)});
  report.results.front().other_load = 1;
  const Mark mark = mark_of("", report);
  EXPECT_EQ(mark.reason, "Its time varied by ±20%.");
  EXPECT_TRUE(mark.measurement && !mark.speedup);
}

TEST(Marks, TimesWithinNoiseAndTheSameCodeShareARank) {
  std::vector<Mark> marks;
  for (const auto& [code, time, spread] : {std::tuple{"a", 10.0, 0.04},
                                           {"b", 10.6, 0.04},
                                           {"c", 11.2, 0.04},
                                           {"a // A copy.", 15.0, 0.01},
                                           {"d", 20.0, 0.0},
                                           {"e", 20.1, 0.0}}) {
    marks.push_back(mark_for({timed_file(code, Backend::serial, time, spread)}));
  }
  marks.push_back(mark_for({marked_file("f", Backend::serial, Status::wrong)}));
  rank_marks(marks);
  std::vector<int> ranks;
  ranks.reserve(marks.size());
  for (const Mark& mark : marks) ranks.push_back(mark.rank);
  EXPECT_THAT(ranks, ElementsAre(1, 1, 1, 1, 5, 5, 0));
  marks.erase(marks.begin() + 3);
  rank_marks(marks);
  EXPECT_EQ(marks[2].rank, 3);
  EXPECT_THAT(leaderboard_svg({"", "", "", marks}, false), HasSubstr("Ada &#60;b&#62;"));
  EXPECT_THAT(leaderboard_svg({"", "", "", marks}, true), Not(HasSubstr("Ada")));
}

TEST(Marks, WhatWasNotCheckedShowsEverywhere) {
  Result parallel = timed_file("b.cpp", Backend::openmp, 4);
  parallel.unchecked = {Check::races};
  const Gradebook gradebook{
      "", "", "", {mark_for({timed_file("a.cpp", Backend::serial, 2), parallel})}};
  EXPECT_THAT(marks_csv(gradebook), ::testing::ContainsRegex(",Late,Unchecked,.*\n.*,races,"));
  EXPECT_THAT(marks_table(gradebook).rows.front(), ::testing::Contains("races"));
  EXPECT_THAT(feedback_page(gradebook, gradebook.marks.front(), nullptr),
              HasSubstr("Unchecked:</b> races"));
}

TEST(Retakes, AreFewAndOnlyForWhatMayImprove) {
  const auto retaken_after = [](const Result& result) {
    std::vector<int> runs;
    for (int run = 0; run < 5; ++run) {
      if (needs_retake({}, result, run)) runs.push_back(run);
    }
    return runs;
  };
  Result steady = timed_file("a", Backend::serial, 1);
  EXPECT_THAT(retaken_after(steady), ElementsAre());
  EXPECT_THAT(retaken_after(timed_file("a", Backend::serial, 1, 0.2)), ElementsAre(1));
  EXPECT_THAT(retaken_after(on_busy_cores(steady)), ElementsAre(0, 1, 2));
  EXPECT_THAT(retaken_after(on_busy_cores(marked_file("a", Backend::serial, Status::wrong))),
              ElementsAre());
  EXPECT_THAT(retaken_after(marked_file("a", Backend::serial, Status::unavailable)),
              ElementsAre(0));
  steady.unchecked = {Check::memory};
  EXPECT_THAT(retaken_after(steady), ElementsAre(0));
}

TEST(Retakes, CountIfTheyAreSteadierOrShowAFault) {
  const Result steady = timed_file("a", Backend::serial, 2);
  EXPECT_TRUE(supersedes({}, steady, on_busy_cores(steady)));
  EXPECT_FALSE(supersedes({}, on_busy_cores(steady), steady));
  EXPECT_FALSE(supersedes({}, timed_file("a", Backend::serial, 1), steady));
  EXPECT_TRUE(supersedes({}, marked_file("a", Backend::serial, Status::wrong), steady));
  EXPECT_FALSE(supersedes({}, marked_file("a", Backend::serial, Status::unavailable), steady));
}

}  // namespace
}  // namespace speedlab::testing
