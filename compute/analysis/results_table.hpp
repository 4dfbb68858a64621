#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compute/formats/table.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

using CellText = std::function<std::string(const Result&)>;

/// What a column is about, for the tables that pick some.
enum class Topic {
  other,
  input,
  level,
  runs_on,
  spread,
  mean,
  runs,
  speedup,
  kernel,
  copies,
  communication,
  check,
  unchecked
};

struct ResultColumn {
  Column column;
  CellText text;
  Topic topic = Topic::other;
};

/// The results as people read them; the report must outlive its columns. The last is the
/// message. The size and each option get one where the plan has several values of them.
std::vector<ResultColumn> readable_columns(const Report& report);

/// What the speed-ups are against, and why parts may exceed their whole, where either applies.
std::vector<std::string> remarks_on_columns(const Report& report);

/// One row for each result, in order.
Table tabulate(const Report& report, const std::vector<ResultColumn>& columns);

/// The results for a spreadsheet: plain numbers, units in the headers, and the run's name and
/// hardware in every row, so that rows from several runs can be pasted together.
Table data_table(const Report& report);

std::string report_csv(const Report& report);

/// The name, the workload, and whatever has one value and so gets no column.
std::string report_title(const Report& report);

// A title, the hardware, the readable table and any warnings.
std::string report_markdown(const Report& report);
std::string report_latex(const Report& report);

}  // namespace speedlab
