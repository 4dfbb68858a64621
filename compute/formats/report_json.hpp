#pragma once

#include <string>

#include "compute/core/report.hpp"

namespace speedlab {

/// Raised only by a change that older readers would misread. docs/report-format.md has the format.
inline constexpr int report_format = 1;

std::string to_json(const Report& report);

}  // namespace speedlab
