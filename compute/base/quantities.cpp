#include "compute/base/quantities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace speedlab {
namespace {

struct Unit {
  double size;
  const char* name;
};

std::string significant(double value, int digits) {
  if (value <= 0 || !std::isfinite(value)) return "0";
  if (value >= 1e15) return fmt::format("{:.1e}", value);
  const double step = std::pow(10.0, std::floor(std::log10(value)) - digits + 1);
  const double rounded = std::round(value / step) * step;
  // From the rounded value, since 9.996 becomes 10.0 and not 10.00.
  const int decimals = digits - 1 - static_cast<int>(std::floor(std::log10(rounded) + 1e-9));
  return group_digits(fmt::format("{:.{}f}", rounded, std::clamp(decimals, 0, 9)));
}

std::string without_trailing_zeros(std::string number) {
  if (number.find('.') == std::string::npos || number.find('e') != std::string::npos) return number;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  return number;
}

/// The largest unit that leaves at least 1 after rounding. `units` ascend.
const Unit& unit_for(double value, std::span<const Unit> units) {
  const auto larger =
      std::ranges::find_if(units.subspan(1), [&](Unit unit) { return value < 0.9995 * unit.size; });
  return *std::prev(larger);
}

constexpr std::array<Unit, 4> time_units{{{1, "ns"}, {1e3, "µs"}, {1e6, "ms"}, {1e9, "s"}}};

}  // namespace

std::string group_digits(std::string_view integer) {
  const bool negative = integer.starts_with('-');
  std::string digits(integer.substr(negative ? 1 : 0));
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos) {
    return std::string(integer);
  }
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return negative ? "−" + digits : digits;
}

std::string group_digits(Index integer) { return group_digits(std::to_string(integer)); }

std::string format_count(Index count) {
  constexpr std::array<Unit, 3> words{{{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}}};
  for (const Unit& word : words) {
    const auto size = static_cast<Index>(word.size);
    if (count < size) continue;
    if (count % (size / 10) != 0) break;
    return fmt::format("{} {}", static_cast<double>(count) / word.size, word.name);
  }
  return group_digits(count);
}

std::string count_of(Index count, std::string_view noun) {
  return fmt::format("{} {}{}", group_digits(count), noun, count == 1 ? "" : "s");
}

std::string format_duration(Duration time) {
  const Unit& unit = unit_for(time.count(), time_units);
  return significant(time.count() / unit.size, 3) + " " + unit.name;
}

std::string format_round_duration(Duration time) {
  if (time == Duration{}) return "0";
  const Unit& unit = unit_for(time.count(), time_units);
  return without_trailing_zeros(significant(time.count() / unit.size, 4)) + " " + unit.name;
}

std::string format_estimate(Duration time) {
  constexpr std::array<Unit, 4> long_units{
      {{6e10, "minutes"}, {3.6e12, "hours"}, {8.64e13, "days"}, {3.15576e16, "years"}}};
  // From two of a unit on, so that its name is always a plural.
  const bool is_long = time.count() >= 2 * long_units.front().size;
  const Unit& unit =
      is_long ? unit_for(time.count() / 2, long_units) : unit_for(time.count(), time_units);
  return fmt::format("about {} {}", significant(time.count() / unit.size, 2), unit.name);
}

std::string format_ratio(double ratio) {
  const bool two_digits = ratio >= 1.2 && ratio < 99.5;
  return significant(ratio, two_digits || ratio < 0.8 ? 2 : 3) + "×";
}

std::string format_percent(double share) {
  return share < 0.0995 ? fmt::format("{:.1f}%", 100 * share)
                        : significant(100 * share, share < 0.995 ? 2 : 3) + "%";
}

std::string format_rate(double per_second, std::string_view unit) {
  constexpr std::array<Unit, 5> prefixes{
      {{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}, {1e12, "T"}}};
  const Unit& prefix = unit_for(per_second, prefixes);
  return fmt::format("{} {}{}/s", significant(per_second / prefix.size, 3), prefix.name, unit);
}

std::string format_bytes(Index bytes) {
  if (bytes < 1024) return count_of(bytes, "byte");
  constexpr std::array<Unit, 4> units{
      {{0x1p10, "KiB"}, {0x1p20, "MiB"}, {0x1p30, "GiB"}, {0x1p40, "TiB"}}};
  const auto amount = static_cast<double>(bytes);
  const Unit& unit = unit_for(amount, units);
  return without_trailing_zeros(significant(amount / unit.size, 3)) + " " + unit.name;
}

}  // namespace speedlab
