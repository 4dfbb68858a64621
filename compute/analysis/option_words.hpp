#pragma once

#include <string>

#include "compute/base/quantities.hpp"

namespace speedlab {

/// An option's value as people read it. Flags and files spell the matrices' small numbers "course",
/// which tells a reader nothing.
inline std::string option_value_label(const std::string& option, const std::string& value) {
  return option == "data" && value == "course" ? "small numbers" : group_digits(value);
}

}  // namespace speedlab
