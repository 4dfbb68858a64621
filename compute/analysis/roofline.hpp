// Results under the roofs that the machine's measured limits make.
#pragma once

#include "compute/analysis/explanation.hpp"
#include "compute/analysis/sweep.hpp"

namespace speedlab {

/// The inputs with a result whose work can be counted and whose limits are known.
std::vector<Input> inputs_under_roofs(const Report& report);

struct Roofline {
  ScalingChart chart;
  Explanation explanation;
};

/// A point for the fastest result of each variant on one of those inputs.
Roofline roofline_of(const Report& report, const Input& input);

}  // namespace speedlab
