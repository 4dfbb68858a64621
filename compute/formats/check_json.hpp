// The JSON of `check`; see docs/checking.md.
#pragma once

#include <string>

#include "compute/model/check.hpp"

namespace speedlab {

std::string to_json(const CheckReport& report);

// For the cache, which keeps only inspections that ran to their end.
std::string inspection_text(const Inspection& complete);
std::optional<Inspection> parse_inspection(const std::string& text);

}  // namespace speedlab
