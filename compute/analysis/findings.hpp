#pragma once

#include <string>
#include <vector>

#include "compute/analysis/speedup.hpp"

namespace speedlab {

/// Sentences on one input's results: wrong answers first, then what the hardware gains on the same
/// code, then what better code gains on the same hardware.
std::vector<std::string> findings_at(const Report& report, const Point& point,
                                     const Baselines& baselines);

}  // namespace speedlab
