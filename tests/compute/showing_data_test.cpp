// What the Data and Table views hold.
#include <gtest/gtest.h>

#include <algorithm>

#include "compute/analysis/data_sheet.hpp"
#include "compute/analysis/explanation.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/formats/report_json.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

TEST(DataSheet, ShowsTheFirstWrongCellEvenFarFromTheCorner) {
  WorkloadCode workload = find_workload("matrix-add");
  const VariantCode right = *workload.find_code(textbook_level, Backend::serial);
  workload.set_code({right});
  workload.code[0].prepare_cpu = [&](Problem& problem, Cpu& cpu) -> Execution {
    return [&problem, solve = right.prepare_cpu(problem, cpu)] {
      solve();
      problem.out<int>("c")[40 * 50 + 30] += 1;
    };
  };
  const Report report =
      parse_report(to_json(run_plan(workload, quick_plan(workload, {50}, {Backend::serial}), {})));
  const DataSheet sheet = data_sheet(report, report.results.at(0));
  const Excerpt& output = sheet.excerpts.at(2);
  const WrongCell wrong = output.wrong.value();
  EXPECT_EQ(wrong.row, 40);
  EXPECT_EQ(wrong.column, 30);
  EXPECT_EQ(output.rows.at(40 - output.first_row).at(30 - output.first_column), wrong.expected + 1);
  EXPECT_TRUE(contains(sheet.answer, "Test FAILED"));
}

TEST(GridCover, CountsTheIdleThreadsAtTheEdge) {
  EXPECT_EQ((GridCover{1000, 1000, {16, 16, true}}.idle_threads()), 1008 * 1008 - 1000 * 1000);
  EXPECT_EQ((GridCover{100, 1, {32}}.text()),
            "4 blocks of 32 start 128 threads for 100 items: 28 at the edge are idle.");
}

TEST(SummaryTable, PutsTheCpuBesideTheGpuAndNamesACliff) {
  MadeUpReport run("matrix-multiply");
  run.size(1000).passed(Backend::serial, 800).passed(Backend::cuda, 2);
  run.size(1024).passed(Backend::serial, 2400).wrong(Backend::cuda);
  const Report report = run.report();
  const Table table = summary_table(report);
  ASSERT_EQ(table.rows.size(), 2U);
  for (const char* cell : {"800 ms", "400× faster", "Test PASSED"}) {
    EXPECT_EQ(std::ranges::count(table.rows[0], cell), 1) << to_text(table);
  }
  EXPECT_EQ(table.rows[1].back(), "Test FAILED");
  EXPECT_TRUE(contains(explain_table(report).headline, "as long at 1,024 as at 1,000"));
}

}  // namespace
}  // namespace speedlab::testing
