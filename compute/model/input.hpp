#pragma once

#include <compare>
#include <map>
#include <string>

#include "compute/base/range.hpp"

namespace speedlab {

/// Option values by name, each in its canonical spelling.
using Options = std::map<std::string, std::string>;

/// All that decides what a problem's answer is.
struct Input {
  Index size = 0;
  Options options;

  // A member, here and elsewhere: nvcc before 12.9 refuses the same as a friend.
  std::strong_ordering operator<=>(const Input&) const = default;
};

}  // namespace speedlab
