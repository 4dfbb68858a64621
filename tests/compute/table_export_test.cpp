#include <gtest/gtest.h>

#include <map>

#include "compute/analysis/results_table.hpp"
#include "compute/formats/latex.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

Table table_of_cell(const std::string& cell) {
  return {{{"A"}, {"B", Align::right}}, {{cell, ""}}};
}

TEST(TableExport, CsvKeepsTextAsTextAndNumbersAsNumbers) {
  const std::map<std::string, std::string> cells{
      {"=1+1", "'=1+1"},   {" @a", "' @a"},       {"+1", "'+1"},         {"-1+1", "'-1+1"},
      {"-inf", "'-inf"},   {"\t=1", "' =1"},      {"-12", "-12"},        {"-1.5e-07", "-1.5e-07"},
      {"a,b", R"("a,b")"}, {"a;=1", R"("a;=1")"}, {R"(5")", R"("5""")"}, {"a\nb", "a b"}};
  for (const auto& [cell, written] : cells) {
    EXPECT_EQ(to_csv(table_of_cell(cell)), "A,B\r\n" + written + ",\r\n");
  }
}

TEST(TableExport, TsvKeepsEachCellInItsPlace) {
  EXPECT_EQ(to_tsv(table_of_cell("=a,\tb\n")), "A\tB\n'=a, b \t\n");
}

TEST(TableExport, MarkdownShowsMarkupAsText) {
  EXPECT_EQ(to_markdown(table_of_cell("<b>a|*b*")),
            "| A | B |\n| --- | ---: |\n| &lt;b&gt;a\\|\\*b\\* |  |\n");
}

TEST(TableExport, DataHasPlainNumbersAndUnitsInTheHeaders) {
  Report report =
      MadeUpReport().stopped(Backend::serial, 5000, 9000).passed(Backend::cuda, 1250, 0.5).report();
  report.name = "Week 3";
  const Table table = data_table(report);
  std::map<std::string, std::string> row;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    row[table.columns[column].title] = table.rows.at(1).at(column);
  }
  const std::map<std::string, std::string> expected{
      {"Run", "Week 3"},       {"Size", "1000"},      {"Median (ms)", "1250"},
      {"Kernel (ms)", "625"},  {"Speed-up", "4"},     {"Speed-up is", "at least"},
      {"Answer", "497109295"}, {"GPU", "Made-up GPU"}};
  for (const auto& [title, cell] : expected) EXPECT_EQ(row[title], cell) << title;
}

TEST(TableExport, AMarkdownPageExplainsItself) {
  Report report = MadeUpReport().passed(Backend::serial, 8).report();
  report.name = "<b>x";
  const std::string page = report_markdown(report);
  for (const char* part :
       {"# &lt;b&gt;x", "1,000 × 1,000", "small numbers", "Made-up CPU", "| 8.00 ms |"}) {
    EXPECT_TRUE(contains(page, part));
  }
}

TEST(LatexTable, KeepsUsersTextAsTextAndCarriesTheWarnings) {
  EXPECT_EQ(latex_text("\\input{x} 5% é 中 2×"),
            R"(\textbackslash{}input\{x\} 5\% é {[}U+4E2D{]} 2$\times$)");
  Report report = MadeUpReport()
                      .passed(Backend::serial, 1)
                      .ended(Backend::cuda, Status::failed, "a_b & c")
                      .report();
  report.machine.debug_build = true;
  for (const char* part : {R"(a\_b \& c)", "1.00 ms", "debug build", R"(\end{document})"}) {
    EXPECT_NE(report_latex(report).find(part), std::string::npos) << part;
  }
  EXPECT_NE(report_markdown(report).find("debug build"), std::string::npos);
}

}  // namespace
}  // namespace speedlab::testing
