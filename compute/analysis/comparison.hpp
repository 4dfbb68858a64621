#pragma once

#include <string>
#include <vector>

#include "compute/analysis/claims.hpp"
#include "compute/analysis/times_chart.hpp"

namespace speedlab {

/// What `other` had that `report` has not: "block 64", "another machine". Sizes and options are
/// those of the two inputs that are compared.
std::vector<std::string> differences(const Report& report, const Input& input, const Report& other,
                                     const Input& other_input);

/// Adds the other report's bars for the page's input, or else for its own first one. Speed-ups stay
/// within their own report. Returns claims on what changed, if both ran one input on one
/// machine.
Claims add_comparison(TimesChart& chart, const Report& report, const Page& page,
                      const Report& other);

}  // namespace speedlab
