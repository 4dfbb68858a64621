#pragma once

#include <string>
#include <vector>

#include "compute/analysis/times_chart.hpp"

namespace speedlab {

struct TimelineLane {
  std::string name;
  double busy = 0;  ///< A share of the whole execution.
};

/// What the Timeline chart says, apart from how it is drawn.
struct TimelineChart {
  Captions captions;
  Backend backend;
  Trace trace;
  std::vector<TimelineLane> lanes;
  std::string finding;
};

/// "Textbook OpenMP, 8 threads".
std::string variant_label(const Report& report, const Result& result);

/// The result must have a trace.
TimelineChart timeline_chart(const Report& report, const Result& result);

}  // namespace speedlab
