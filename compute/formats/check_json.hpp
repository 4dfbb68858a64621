// The JSON of `check`; see docs/checking.md.
#pragma once

#include <string>

#include "compute/model/check.hpp"

namespace speedlab {

std::string to_json(const CheckReport& report);

}  // namespace speedlab
