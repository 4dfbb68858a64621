// Numbers as people read them. None of this follows the locale: a chart must read the same
// wherever it was made.
#pragma once

#include <string>
#include <string_view>

#include "compute/base/range.hpp"
#include "compute/base/time.hpp"

namespace speedlab {

/// "−112,580,760". Text that is not an integer comes back as it is.
std::string group_digits(std::string_view integer);
std::string group_digits(Index integer);

/// "10 million" where that is exact, and "1,234,567" where it is not.
std::string format_count(Index count);

/// "1 core", "1,024 cores".
std::string count_of(Index count, std::string_view noun);

/// Three significant digits: "940 ms", "1.70 ms", "12.0 s".
std::string format_duration(Duration time);

/// The same without trailing zeros, for limits and axis ticks: "10 s", "2.5 ms".
std::string format_round_duration(Duration time);

/// Two significant digits, in units up to years: "about 3.5 hours".
std::string format_estimate(Duration time);

/// "7.4×", "547×", "12,300×".
std::string format_ratio(double ratio);

/// "0.4%", "74%".
std::string format_percent(double share);

/// "45.2 GB/s" for the unit "B".
std::string format_rate(double per_second, std::string_view unit);

/// "768 bytes", "11.4 MiB".
std::string format_bytes(Index bytes);

}  // namespace speedlab
