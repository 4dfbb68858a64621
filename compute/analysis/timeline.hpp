#pragma once

#include <string>
#include <vector>

#include "compute/analysis/claims.hpp"
#include "compute/analysis/times_chart.hpp"

namespace speedlab {

struct TimelineLane {
  std::string name;
  double busy = 0;  ///< A share of the whole execution, like the next three.
  double at_lock = 0;
  double at_barrier = 0;
  double communicating = 0;
};

/// What the Timeline chart says, apart from how it is drawn.
struct TimelineChart {
  Captions captions;
  Backend backend;
  Trace trace;
  std::vector<TimelineLane> lanes;
  Claim claim;
  std::string heading;  ///< With its times, among the timelines that it is compared with.
  Duration scale;       ///< The longest of those.
};

/// Whether the chart tells work from waits or from communication, and so has a legend.
bool shows_waits(const TimelineChart& chart);

/// The lanes of a trace, with their shares.
std::vector<TimelineLane> lanes_of(const Trace& trace, Backend backend);

/// "Waiting for a lock", and so on, for a span on the CPU.
std::string work_label(Work work, Backend backend);

/// "Textbook OpenMP, 8 threads".
std::string variant_label(const Report& report, const Result& result);

/// The traced results that differ from this one only in an option of their own, such as the
/// schedule, and itself.
std::vector<const Result*> compared_traces(const Report& report, const Result& result);

/// The result must have a trace.
TimelineChart timeline_chart(const Report& report, const Result& result);

}  // namespace speedlab
