// That each figure lands in its own cell, label or sheet.
#include <gmock/gmock.h>

#include <map>

#include "compute/analysis/data_sheet.hpp"
#include "compute/analysis/explanation.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/summary_table.hpp"
#include "tests/support/made_up_report.hpp"

namespace speedlab::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using Cells = std::map<std::string, std::string>;

void expect_cells(const Table& table, std::size_t row, const Cells& expected) {
  Cells cells;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    cells[table.columns[column].title] = table.rows.at(row).at(column);
  }
  for (const auto& [title, cell] : expected) EXPECT_EQ(cells.at(title), cell) << title;
}

TEST(TableCells, HoldTheFigureThatTheirTitleNames) {
  MadeUpReport run;
  run.passed(Backend::serial, 101).passed(Backend::cuda, 100, 0.25);
  Report report = run.stopped(Backend::openmp, 500, 900).report();
  retime(report.results[0], [](Measurement& times) { times.samples.resize(1); });
  retime(report.results[1], [](Measurement& times) { times.time.mean = Duration(120e6); });
  report.results[1].occupancy = 0.5;

  const Table data = data_table(report);
  expect_cells(data, 1,
               {{"Lower quartile (ms)", "99"},
                {"Upper quartile (ms)", "101"},
                {"Mean (ms)", "120"},
                {"Kernel (ms)", "25"},
                {"Copies (ms)", "75"},
                {"Occupancy (%)", "50"},
                {"Speed-up is", "within noise"}});
  expect_cells(data, 2,
               {{"Median (ms)", ""}, {"Stopped after (ms)", "500"}, {"Projected (ms)", "900"}});

  const Table readable = tabulate(report, readable_columns(report));
  expect_cells(readable, 0, {{"Spread", ""}, {"Runs", "1"}});
  expect_cells(readable, 1, {{"Median", "100 ms"}, {"Mean", "120 ms"}, {"Spread", "±1.0%"}});
  expect_cells(readable, 2, {{"Median", "over 500 ms"}});

  report.plan.runs = 5;
  expect_cells(summary_table(report), 1, {{"Mean of 5", "120 ms"}});
}

TEST(TableCells, ACliffNeedsNearSizesAndAFarTime) {
  const auto findings = [](Index size, double milliseconds) {
    MadeUpReport run;
    run.passed(Backend::serial, 100).passed(Backend::openmp, 50).size(size);
    Explanation said = explain_table(
        run.passed(Backend::serial, milliseconds).passed(Backend::openmp, 50).report());
    said.lines.push_back(said.headline);
    return said.lines;
  };
  EXPECT_THAT(findings(1100, 200), Contains(HasSubstr("for only 21% more work")));
  EXPECT_THAT(findings(1100, 170), Not(Contains(HasSubstr("more work"))));
  EXPECT_THAT(findings(1200, 400), Not(Contains(HasSubstr("more work"))));
  EXPECT_THAT(findings(1200, 400), Contains(HasSubstr("8.0× faster than serial")));
}

TEST(Labels, TellWhatWasAskedForFromWhatWasAllowed) {
  Report report = MadeUpReport().passed(Backend::openmp, 1).report();
  report.results[0].threads = report.machine.cpu.allowed_cores = 2;
  EXPECT_EQ(runs_on_label(report.results[0]), "OpenMP, 2 threads of 8");
  EXPECT_EQ(cpu_label(report.machine.cpu), "Made-up CPU, 8 cores, 2 allowed");
}

TEST(Sheets, ShowTheirOwnInputsAnswerAndSayWhereAnExcerptLies) {
  Report report =
      MadeUpReport().passed(Backend::serial, 1).size(2000).passed(Backend::serial, 4).report();
  report.results[1].answer = "77";
  EXPECT_THAT(data_sheet(report, report.results[1]).answer, HasSubstr(": 77."));

  Excerpt excerpt;
  excerpt.name = "C";
  excerpt.rows = {{1, 2}, {3, 4}};
  EXPECT_EQ(excerpt_title(excerpt, 2), "C");
  excerpt.first_row = 5;
  EXPECT_EQ(excerpt_title(excerpt, 9), "C, rows 5 to 6 and columns 0 to 1");
}

TEST(Pages, LeaveHalfTheirRoomToAComparisonAndQuoteAFaultOnce) {
  MadeUpReport run("prime-count");
  run.level("race");
  for (int threads = 1; threads <= 13; ++threads) run.threads(threads).wrong(Backend::openmp);
  const Report report = run.report();
  EXPECT_EQ(pages_of(report).size(), 1U);
  EXPECT_EQ(pages_of(report, true).size(), 2U);
  EXPECT_EQ(times_chart(report, pages_of(report).at(0)).panels.at(0).bugs.size(), 1U);
}

TEST(SummaryTable, GivesABaselineThatIsNotSerialItsOwnTime) {
  const Table table = summary_table(
      MadeUpReport().passed(Backend::cuda, 8).level("tuned").passed(Backend::cuda, 2).report());
  EXPECT_THAT(table.rows.at(0), Contains("8.00 ms"));
  EXPECT_THAT(table.rows.at(1), Contains("4.0× faster"));
}

}  // namespace
}  // namespace speedlab::testing
