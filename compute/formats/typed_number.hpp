#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compute/base/time.hpp"

namespace speedlab {

/// A value, or why the text is not one. Lists try several readings, so this is no exception.
struct Reading {
  std::int64_t value = 0;
  std::string fault;  ///< Completes the quoted text: "is not a number".

  explicit operator bool() const { return fault.empty(); }
};

/// Reads 10000000, 1e7, 10^7, 2.5m, 10 million, 10 000 000, 10'000'000, 10_000_000 or 10,000,000,
/// exactly: no floating point is involved. It takes plain_text().
Reading read_integer(std::string_view plain);

/// Reads 10, 0.5, 0,5, 1e-3, "500 ms", "2 mins", "none" or "no limit". Throws InputError.
Seconds parse_seconds(std::string_view typed);

}  // namespace speedlab
