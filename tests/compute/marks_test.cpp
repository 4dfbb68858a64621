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

/// Its one case earns 1 point, and 2 more at twice the reference's speed. The run's own time is 1
/// ms.
Result with_speed_case(const std::string& name, double milliseconds, double spread = 0.01,
                       Backend backend = Backend::serial) {
  Result result = timed_file(name, backend, 1);
  const Duration time = Seconds(milliseconds / 1000);
  result.cases = {{"fast", false, 1, {{2, 2}}, CaseOutcome::End::right}};
  result.cases.front().time = {time, time * (1 - spread), time * (1 + spread)};
  return result;
}

Report speed_report(const std::vector<Result>& results,
                    const Result& reference = with_speed_case("", 100)) {
  Report report = marked_report(results);
  report.results.front() = reference;
  return report;
}

TEST(Marks, TheFileWithTheMostPointsCountsAndOnlyInABackEndThatIsAskedFor) {
  Result slow_in_the_run = with_speed_case("b.cpp", 40, 0.01, Backend::openmp);
  slow_in_the_run.pass(timed_file("", Backend::openmp, 5).measurement().value());
  Report report = speed_report({with_speed_case("a.cpp", 90, 0.01, Backend::openmp),
                                slow_in_the_run, with_speed_case("c.cpp", 95)});
  report.workload.code_rules.backends = {Backend::openmp};
  const Mark mark = mark_of("", report);
  EXPECT_EQ(mark.file, "b.cpp");
  EXPECT_EQ(mark.grade(), 3);
  EXPECT_THAT(mark.reason, HasSubstr("c.cpp is serial code, which does not count"));

  report.workload.code_rules.backends.push_back(Backend::cuda);
  EXPECT_EQ(mark_of("", report).status, Status::failed);
  EXPECT_EQ(mark_of("", report).grade(), 2.5);
  report.workload.code_rules.backends = {Backend::cuda};
  EXPECT_EQ(mark_of("", report).grade(), 0);
}

TEST(Marks, ADisturbedTimeNeitherCostsNorGivesPoints) {
  const auto grade = [](const Result& own, const Result& reference = with_speed_case("", 100)) {
    return mark_of("", speed_report({own}, reference)).grade();
  };
  EXPECT_EQ(grade(with_speed_case("a", 70)), 1);
  EXPECT_EQ(grade(with_speed_case("a", 70, 0.8)), std::nullopt);
  EXPECT_EQ(grade(on_busy_cores(with_speed_case("a", 70))), std::nullopt);
  EXPECT_EQ(grade(on_busy_cores(with_speed_case("a", 40))), 3);
  EXPECT_EQ(grade(with_speed_case("a", 40), on_busy_cores(with_speed_case("", 100))), std::nullopt);
  EXPECT_EQ(grade(with_speed_case("a", 70), with_speed_case("", 100, 0.8)), 1);

  const Mark open = mark_of("Ada", speed_report({with_speed_case("a", 70, 0.8)}));
  EXPECT_EQ(marks_table({"", "", "", {open}}).rows.front().at(2), "1? of 3");
  EXPECT_THAT(marks_csv({"", "", "", {open}, 3}), HasSubstr(",,,3,,\"No grade yet"));
  EXPECT_THAT(points_html(mark_of("", speed_report({with_speed_case("a", 51)}))),
              HasSubstr("within noise of 2×"));
}

TEST(Marks, WorkThatEarnedNothingHasNoRank) {
  std::vector<Mark> marks{mark_for({timed_file("a", Backend::serial, 1)}),
                          mark_for({timed_file("b", Backend::serial, 2)})};
  marks.front().teachers_points = 0;
  rank_marks(marks);
  EXPECT_EQ(marks[0].rank, 0);
  EXPECT_EQ(marks[1].rank, 1);
}

TEST(Retakes, NearAStepTheBetterTakeCounts) {
  const Report report = speed_report({with_speed_case("near", 54), with_speed_case("far", 70)});
  ASSERT_EQ(files_to_retake(report, 1).size(), 1U);
  EXPECT_EQ(files_to_retake(report, 1).front().name, "near");
  EXPECT_TRUE(files_to_retake(report, 0).empty());
  EXPECT_TRUE(files_to_retake(report, 3).empty());

  const auto after = [&](const Result& retake) {
    return after_retake({}, retake, report.results[1], &report.results.front());
  };
  EXPECT_EQ(mark_of("", speed_report({after(with_speed_case("near", 49)).value()})).grade(), 3);
  EXPECT_FALSE(after(with_speed_case("near", 58)));
  EXPECT_FALSE(after(with_speed_case("near", 53, 0.8)));

  const Result unsteady_reference = with_speed_case("", 105, 0.2);
  EXPECT_TRUE(needs_retake({}, unsteady_reference, 1));
  EXPECT_TRUE(after_retake({}, report.results.front(), unsteady_reference));
  EXPECT_TRUE(needs_retake({}, report.results.front(), 1));
  EXPECT_FALSE(needs_retake({}, report.results.front(), 2));
  EXPECT_FALSE(after_retake({}, with_speed_case("", 95), report.results.front()));
  EXPECT_TRUE(after_retake({}, with_speed_case("", 50), report.results.front()));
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
