// What is planned, stored and said of MPI's results. Nothing here starts a rank.
#include <gmock/gmock.h>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/diagnosis/rank_diagnosis.hpp"
#include "compute/formats/lesson_json.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/session/remote/abilities.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/sentences.hpp"

namespace speedlab::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Plan plan_with_ranks(const std::string& ranks, std::optional<std::string> threads = {}) {
  PlanText text;
  text.workload = "array-sum";
  text.backends = "mpi";
  text.levels = code_level;
  text.ranks = ranks;
  text.threads = std::move(threads);
  text.code = {{.name = "both.cpp", .backend = Backend::mpi, .is_hybrid = true}};
  return parse_plan(text, catalog(), made_up_machine().cpu);
}

/// Two ranks, of which the second computes for `second_share` of the time, and the first for half.
Report traced_pair(double second_share, int messages, Index bytes) {
  Report report = MadeUpReport("heat").file("a.cpp").ranks(2).passed(Backend::mpi, 1, 0.4).report();
  const Duration length = median_time(report.results.front());
  Trace trace{2, length, {}};
  for (const auto& [lane, share] : {std::pair(0, 0.5), std::pair(1, second_share)}) {
    trace.spans.push_back({lane, Work::busy, {}, share * length});
    trace.spans.push_back({lane, Work::communication, share * length, length});
  }
  trace.messages.assign(messages, {0, 1, length / 2, length, bytes});
  report.results.front().trace = trace;
  return report;
}

std::string why_of_ranks(const Report& report) {
  Diagnosis diagnosis;
  diagnose_on_ranks(report, report.results.front(), diagnosis);
  return diagnosis.causes.empty() ? "" : diagnosis.causes.front().evidence;
}

TEST(MpiPlans, RanksShareTheCoresOutUnlessThreadsAreGiven) {
  const auto names_in = [](const Plan& plan) {
    std::vector<std::string> names;
    for (const Job& job : jobs_of(find_workload("array-sum"), plan))
      names.push_back(job_name("array-sum", job));
    return names;
  };
  EXPECT_THAT(names_in(plan_with_ranks("2, all, 16")),
              ElementsAre(HasSubstr("/ranks:2/threads:4/"), HasSubstr("/ranks:8/threads:1/"),
                          HasSubstr("/ranks:16/threads:1/")));
  EXPECT_THAT(names_in(plan_with_ranks("2", "8")), ElementsAre(HasSubstr("/ranks:2/threads:8/")));
}

TEST(MpiPlans, ALauncherIsNeverStoredAndTravelsOnlyToAnEndThatOffersToTakeIt) {
  Report report = traced_pair(0.5, 1, 8);
  report.plan.mpi_launcher = "srun -N 4";
  EXPECT_THAT(to_json(report), Not(HasSubstr("srun")));
  const Lesson lesson = parse_lesson(R"({"speedlab_lesson": 1, "title": "T", "plan":
      {"workload": "heat", "ranks": 3, "mpi_launcher": "srun"}})",
                                     catalog(), {});
  EXPECT_THAT(lesson.plan.ranks, ElementsAre(3));
  EXPECT_EQ(lesson.plan.mpi_launcher, "");
  EXPECT_THAT(lesson.warnings, ElementsAre(HasSubstr("mpi_launcher")));

  Plan plan = plan_with_ranks("2");
  const Workload& workload = find_workload("array-sum");
  EXPECT_EQ(first_lacking(workload, plan, own_abilities(catalog(), true)), std::nullopt);
  plan.mpi_launcher = "srun";
  EXPECT_THAT(first_lacking(workload, plan, own_abilities(catalog(), true)).value_or(""),
              HasSubstr("MPI launcher"));
}

TEST(MpiReports, ComeBackWhole) {
  Report report = traced_pair(0.25, 3, 64);
  report.machine.mpi.name = "Made-up MPI 1.0";
  report.machine.limits.mpi_latency = 4e-7;
  report.results.front().hosts = 2;
  const Report read = parse_report(to_json(report), catalog());
  EXPECT_EQ(read.plan, report.plan);
  EXPECT_EQ(read.machine.mpi, report.machine.mpi);
  EXPECT_EQ(read.machine.limits.mpi_latency, 4e-7);
  EXPECT_EQ(read.results.front().job, report.results.front().job);
  EXPECT_EQ(read.results.front().trace, report.results.front().trace);
  EXPECT_EQ(runs_on_label(read.results.front()), "a.cpp: MPI, 2 ranks on 2 hosts");
  EXPECT_NEAR(communication_share(read.results.front()).value_or(0), 0.6, 1e-9);
  EXPECT_THAT(report_csv(read), HasSubstr(",2,2,0.6,Made-up MPI 1.0"));
}

TEST(MpiReports, StrongScalingNamesRanksAndCommunicationAndCrowding) {
  MadeUpReport made("heat");
  made.passed(Backend::serial, 100).file("a.cpp");
  made.ranks(2).passed(Backend::mpi, 55).ranks(8).passed(Backend::mpi, 25, 0.5);
  EXPECT_THAT(sweep_sentences(made.report()),
              Contains("a.cpp on 8 ranks spends 50% of its time communicating or waiting."));
  EXPECT_EQ(chart_of_sweep(made.report()).x_title, "Ranks");
  EXPECT_THAT(warnings_of(made.report()), ElementsAre());
  EXPECT_THAT(warnings_of(made.ranks(16).passed(Backend::mpi, 60).report()),
              ElementsAre(HasSubstr("16 ranks take turns on 8 cores")));
}

TEST(WeakScaling, PairsTheSizesThatGiveEachRankOrThreadTheSameWork) {
  for (const Backend backend : {Backend::mpi, Backend::openmp}) {
    MadeUpReport made("matrix-add");
    made.file("a.cpp");
    for (const Index side : {1000, 2000}) {
      made.size(side).ranks(1).threads(1).passed(backend, side == 1000 ? 10 : 40);
      made.ranks(4).threads(4).passed(backend, side == 1000 ? 4 : 20);
    }
    const Report report = made.report();
    const Sweep weak = sweeps_of(report).back();
    ASSERT_TRUE(weak.is_weak);
    EXPECT_THAT(weak.results, ElementsAre(&report.results.front(), &report.results.back()));
    EXPECT_THAT(sentences_of(report, scaling_chart(report, weak, Baselines(report)).claims),
                ElementsAre(HasSubstr("is 50% as efficient on 4")));
  }
}

TEST(MpiReports, ATimelineHasALaneForEachRank) {
  const Report report = traced_pair(0.5, 1, 8);
  const TimelineChart chart = timeline_chart(report, report.results.front());
  EXPECT_EQ(chart.lanes.back().name, "Rank 1");
  EXPECT_EQ(sentence_of(report, chart.claim),
            "The ranks compute for 50% of the time, and communicate or wait for 50%.");
}

TEST(MpiReports, WhyTellsSmallMessagesFromLargeOnesAndFromWaiting) {
  EXPECT_THAT(why_of_ranks(traced_pair(0.5, 500, 8)), HasSubstr("500 messages, most of them of 8"));
  EXPECT_THAT(why_of_ranks(traced_pair(0.5, 2, 1 << 20)), HasSubstr("2 messages, of up to 1"));
  EXPECT_THAT(why_of_ranks(traced_pair(1, 500, 8)), HasSubstr("the slowest: rank 1 computes"));
  Report crowded = traced_pair(0.5, 500, 8);
  crowded.machine.cpu.allowed_cores = 1;
  EXPECT_EQ(why_of_ranks(crowded), "");
}

}  // namespace
}  // namespace speedlab::testing
