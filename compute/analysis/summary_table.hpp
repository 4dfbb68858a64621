// The table that a lab report asks for: each parallel result beside the serial time.
#pragma once

#include "compute/analysis/claims.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/times_chart.hpp"

namespace speedlab {

struct SummaryTable : Table {
  std::vector<Topic> topics;     ///< Of each column.
  std::vector<Status> statuses;  ///< Of each row.
};

/// A row for each result, but for serial ones that other rows show.
/// A plan that sets the number of runs gets their mean too, as lab sheets ask.
SummaryTable summary_table(const Report& report);

Captions summary_captions(const Report& report);

/// Where a slightly larger size takes far longer.
Claims claims_of_cliffs(const Report& report);

}  // namespace speedlab
