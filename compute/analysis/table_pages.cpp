// The readable table as a page of Markdown or LaTeX.
#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/formats/latex.hpp"

namespace speedlab {
namespace {

std::string setting_of_page(const Report& report) {
  return origin_label(report) +
         (report.date.empty() || report.recording ? "" : " · " + report.date);
}

bool hands_in_table(const Report& report) {
  return report.lesson_text && report.lesson_text->view == View::table;
}

std::vector<std::string> remarks_on_table(const Report& report) {
  std::vector<std::string> remarks = remarks_on_columns(report);
  std::ranges::copy(warnings_of(report), std::back_inserter(remarks));
  return remarks;
}

}  // namespace

std::string report_title(const Report& report) {
  const Workload& workload = report.workload;
  std::string title = report.name.empty() ? workload.title : report.name + ": " + workload.title;
  if (report.plan.sizes.size() == 1) title += ", " + size_label(workload, report.plan.sizes[0]);
  const Options fixed = fixed_options(report.plan);
  return fixed.empty() ? title : title + ", " + options_label(fixed);
}

std::string report_markdown(const Report& report) {
  std::string page = fmt::format(
      "# {}\n\n{}\n\n{}{}", markdown_text(report_title(report)),
      markdown_text(setting_of_page(report)),
      hands_in_table(report) ? to_markdown(summary_table(report)) + "\n## All results\n\n" : "",
      to_markdown(tabulate(report, readable_columns(report))));
  for (const std::string& remark : remarks_on_table(report))
    page += "\n" + markdown_text(remark) + "\n";
  return page;
}

std::string report_latex(const Report& report) {
  Table table =
      hands_in_table(report) ? summary_table(report) : tabulate(report, readable_columns(report));
  std::vector<std::string> below =
      hands_in_table(report) ? std::vector<std::string>() : take_notes(table);
  std::ranges::copy(remarks_on_table(report), std::back_inserter(below));
  return latex_page(report_title(report), setting_of_page(report), table, below);
}

}  // namespace speedlab
