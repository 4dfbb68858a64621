#pragma once

#include <string>
#include <vector>

#include "compute/analysis/speedup.hpp"

namespace speedlab {

/// Sentences on one input's results: wrong answers first, then what the hardware gains on the same
/// code, then what better code gains on the same hardware.
std::vector<std::string> findings_at(const Report& report, const Point& point,
                                     const Baselines& baselines);

/// Whether findings_at() ends with a sentence on what holds the fastest result back.
bool has_limit_finding(const Report& report, const Point& point);

}  // namespace speedlab
