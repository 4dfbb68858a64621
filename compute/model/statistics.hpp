#pragma once

#include <vector>

#include "compute/model/result.hpp"

namespace speedlab {

/// Quartiles interpolate linearly between samples, as a spreadsheet's QUARTILE does.
/// There must be at least one sample.
Statistics summarize(std::vector<Duration> samples);

/// An interval, measured from the start of an execution.
struct Interval {
  Duration begin{};
  Duration end{};
};

/// The time during which at least one of the intervals is open.
Duration union_length(std::vector<Interval> intervals);

}  // namespace speedlab
