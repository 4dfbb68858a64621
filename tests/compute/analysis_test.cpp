#include "compute/analysis/exit_status.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/times_chart.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/sentences.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

using enum Backend;
using Texts = std::vector<std::string>;

Texts speedups(const MadeUpReport& made_up, Baselines::Kind kind = Baselines::Kind::by_level) {
  const Report report = made_up.report();
  Texts texts;
  for (const Result& result : report.results) {
    const auto speedup = Baselines(report, kind).speedup(result);
    texts.push_back(speedup ? speedup->text() : "");
  }
  return texts;
}

Texts findings(const MadeUpReport& made_up) { return first_sentences(made_up.report()); }

MadeUpReport two_levels() {
  MadeUpReport made_up;
  made_up.passed(serial, 800).passed(openmp, 100).passed(cuda, 2);
  return made_up.level("tuned").passed(serial, 40).passed(openmp, 10).passed(cuda, 1);
}

TEST(Speedups, InAChartHaveOneBaseline) {
  constexpr auto common = Baselines::Kind::common;
  EXPECT_EQ(speedups(two_levels(), common),
            (Texts{"", "8.0× faster", "400× faster", "20× faster", "80× faster", "800× faster"}));
  EXPECT_EQ(speedups(MadeUpReport().passed(cuda, 8).level("tuned").passed(cuda, 1), common),
            (Texts{"", "8.0× faster"}));
}

TEST(Speedups, InASpreadsheetAreAgainstSerialAtTheSameLevel) {
  EXPECT_EQ(speedups(two_levels()),
            (Texts{"", "8.0× faster", "400× faster", "", "4.0× faster", "40× faster"}));
}

TEST(Speedups, FallBackOnTextbookSerialOnlyForALevelWithoutItsOwn) {
  EXPECT_EQ(speedups(MadeUpReport().passed(serial, 8).level("tiled").passed(cuda, 1)).back(),
            "8.0× faster");
  EXPECT_EQ(speedups(MadeUpReport().passed(serial, 8).level("tuned").passed(cuda, 1)).back(), "");
  EXPECT_EQ(speedups(MadeUpReport().passed(serial, 8).size(5).passed(cuda, 1)).back(), "");
}

TEST(Speedups, AdmitLossesAndNoise) {
  EXPECT_EQ(speedups(MadeUpReport().passed(serial, 100).passed(openmp, 99).passed(cuda, 320)),
            (Texts{"", "within noise", "3.2× slower"}));
}

TEST(Speedups, AgainstAStoppedRunUseItsElapsedTime) {
  EXPECT_EQ(speedups(MadeUpReport().stopped(serial, 2110, 1e6).wrong(openmp).passed(cuda, 10)),
            (Texts{"", "", "over 211× faster"}));
}

TEST(Speedups, AreNeverAgainstAWrongResult) {
  EXPECT_EQ(speedups(MadeUpReport().wrong(serial).passed(cuda, 10)).back(), "");
}

TEST(Findings, NameTheWinnerOverAllLevelsAndThenWhatBetterCodeGains) {
  EXPECT_EQ(findings(two_levels()),
            (Texts{"Tuned CUDA wins: 800× faster than textbook serial.",
                   "Tuned CUDA is 2.0× faster than textbook CUDA.",
                   "Tuned serial is 20× faster than textbook serial.",
                   "Tuned OpenMP on 8 threads is 10× faster than textbook OpenMP on 8 threads."}));
}

TEST(Findings, PutWrongAnswersFirstAndBlameCopies) {
  EXPECT_EQ(findings(MadeUpReport().passed(serial, 10).wrong(openmp).passed(cuda, 20, 0.05)),
            (Texts{"OpenMP on 8 threads gave a wrong answer, so it gets no time.",
                   "Serial wins: 2.0× faster than CUDA.",
                   "CUDA spends 95% of its time copying; its kernel takes 1.00 ms."}));
}

TEST(Findings, SayNothingOfALoneResult) {
  EXPECT_EQ(findings(MadeUpReport().passed(openmp, 10)), Texts{});
}

TEST(TimesPages, GiveEachLevelAPanelAndExplainThemselves) {
  const Report report = two_levels().report();
  const std::vector<Page> pages = pages_of(report);
  ASSERT_EQ(pages.size(), 1U);
  const TimesChart chart = times_chart(report, pages.front());
  ASSERT_EQ(chart.panels.size(), 2U);
  EXPECT_EQ(chart.panels[1].bars.at(1).label, "OpenMP, 8 threads");
  EXPECT_EQ(chart.captions.title, "Matrix add, 1,000 × 1,000");
  for (const char* part : {"Made-up CPU", "Made-up GPU", "data: small numbers"}) {
    EXPECT_TRUE(contains(chart.captions.footer, part));
  }
}

TEST(TimesPages, CreditTensorCoresOnlyToACardThatHasThem) {
  Report report = MadeUpReport("matrix-multiply").level("tuned").passed(cuda, 1).report();
  const auto title = [&] { return times_chart(report, pages_of(report).at(0)).panels.at(0).title; };
  const auto title_on = [&](const char* name, int capability) {
    report.machine.cuda.gpus = {{name, capability}};
    return title();
  };
  const std::string without = "Tuned: cache blocks, vector units, pinned copies";
  const std::string with = "Tuned: cache blocks, vector units, tensor cores, pinned copies";
  for (const char* name : {"NVIDIA GeForce GTX 1660 SUPER", "NVIDIA T400 4GB", "Quadro T1000",
                           "NVIDIA GeForce MX450"}) {
    EXPECT_EQ(title_on(name, 75), without) << name;
  }
  EXPECT_EQ(title_on("NVIDIA GeForce GTX 1080", 61), without);
  EXPECT_EQ(title_on("NVIDIA GeForce RTX 2060", 75), with);
  EXPECT_EQ(title_on("Tesla T4", 75), with);
  EXPECT_EQ(title_on("NVIDIA A100", 80), with);
  report.machine.cuda.gpus.clear();
  EXPECT_EQ(title(), "Tuned: cache blocks, vector units");
}

TEST(TimesPages, OfferFewInputsTogetherFirst) {
  const Report report = MadeUpReport().passed(serial, 1).size(2000).passed(serial, 4).report();
  const std::vector<Page> pages = pages_of(report);
  ASSERT_EQ(pages.size(), 3U);
  EXPECT_EQ(times_chart(report, pages.front()).panels.size(), 2U);
}

TEST(TimesPages, SplitManyBarsAndKeepTheirSpeedups) {
  MadeUpReport made_up;
  made_up.passed(serial, 30);
  for (int threads = 1; threads <= 30; ++threads) made_up.threads(threads).passed(openmp, 10);
  const Report report = made_up.report();
  const std::vector<Page> pages = pages_of(report);
  ASSERT_EQ(pages.size(), 2U);
  const std::vector<Bar> bars = times_chart(report, pages[1]).panels.at(0).bars;
  EXPECT_EQ(bars.size(), 7U);
  EXPECT_EQ(bars.back().speedup.value().ratio, 3);
}

TEST(ResultsTable, GivesAWrongResultNoTime) {
  const Report report = MadeUpReport().passed(serial, 10).wrong(openmp).report();
  const std::string text = to_text(tabulate(report, readable_columns(report)));
  const std::string wrong_row = text.substr(text.find("OpenMP"));
  EXPECT_TRUE(contains(text, "10.0 ms"));
  EXPECT_TRUE(contains(wrong_row, "Test FAILED"));
  EXPECT_FALSE(contains(wrong_row, " ms"));
}

TEST(ExitStatus, IsOneForWrongFailedOrAMissingBackendThatWasNamed) {
  const auto exit_for = [](Status status, bool named) {
    return exit_status_of(MadeUpReport().ended(cuda, status, "").report(), named);
  };
  EXPECT_EQ(exit_for(Status::wrong, false), 1);
  EXPECT_EQ(exit_for(Status::failed, false), 1);
  EXPECT_EQ(exit_for(Status::unavailable, true), 1);
  EXPECT_EQ(exit_for(Status::unavailable, false), 0);
  EXPECT_EQ(exit_status_of(MadeUpReport().stopped(cuda, 500, 900).report(), true), 0);
}

}  // namespace
}  // namespace speedlab::testing
