#include "compute/formats/typed_number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "compute/base/errors.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

constexpr const char* not_a_number = "is not a number";
constexpr const char* too_large = "is too large";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Digits in groups of three lose their separators. Dots count as such only where there are two.
std::optional<std::string> ungrouped(std::string_view text) {
  if (is_digits(text)) return std::string(text);
  const std::size_t first = text.find_first_of(" ,'_.");
  if (first == 0 || first > 3 || text.front() == '0' || (text.size() - first) % 4 != 0) {
    return std::nullopt;
  }
  std::string digits(text.substr(0, first));
  for (std::size_t at = first; at < text.size(); at += 4) {
    if (text[at] != text[first]) return std::nullopt;
    digits += text.substr(at + 1, 3);
  }
  return is_digits(digits) ? std::optional(digits) : std::nullopt;
}

/// Exponents beyond ±9,999 overflow all the same, so they are clamped.
std::optional<int> read_exponent(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!is_digits(text)) return std::nullopt;
  int exponent = 0;
  for (const char digit : text) exponent = std::min(exponent * 10 + (digit - '0'), 9999);
  return negative ? -exponent : exponent;
}

/// The power of ten that follows a number's digits: "e7", "x10^7", "m" or " million".
std::optional<int> read_scale(std::string text) {
  static const std::map<std::string, int> words{
      {"k", 3}, {"thousand", 3}, {"m", 6},       {"million", 6}, {"g", 9},
      {"b", 9}, {"bn", 9},       {"billion", 9}, {"t", 12},      {"trillion", 12}};
  std::erase(text, ' ');
  if (const auto word = words.find(text); word != words.end()) return word->second;
  if (text.starts_with("x10^")) return read_exponent(std::string_view(text).substr(4));
  return text.starts_with('e') ? read_exponent(std::string_view(text).substr(1)) : std::nullopt;
}

Reading from_digits(const std::string& sign, const std::string& digits) {
  const std::string text = sign + digits;
  Reading reading;
  if (std::from_chars(text.data(), text.data() + text.size(), reading.value).ec != std::errc{}) {
    reading.fault = too_large;
  }
  return reading;
}

Reading read_power(const std::string& sign, std::string_view text) {
  const std::vector<std::string> parts = split_at(text, "^");
  if (parts.size() != 2 || !is_digits(parts[0]) || !is_digits(parts[1])) return {0, not_a_number};
  const Reading base = from_digits("", parts[0]);
  Reading power{sign.empty() ? 1 : -1, base.fault};
  for (int count = read_exponent(parts[1]).value_or(0); count > 0 && power; --count) {
    if (__builtin_mul_overflow(power.value, base.value, &power.value)) power.fault = too_large;
  }
  return power;
}

Reading read_decimal(const std::string& sign, std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789 ,'_."), text.size());
  const bool scaled = end < text.size();
  const std::optional<int> scale = scaled ? read_scale(std::string(text.substr(end))) : 0;
  std::string_view whole = text.substr(0, end);
  whole = whole.substr(0, whole.find_last_not_of(' ') + 1);
  std::string fraction;
  const bool has_point = std::ranges::count(whole, '.') == 1;
  if (has_point) {
    fraction = whole.substr(whole.find('.') + 1);
    whole = whole.substr(0, whole.find('.'));
  }
  std::optional<std::string> digits = whole.empty() && has_point ? "0" : ungrouped(whole);
  if (!scale || !digits || (has_point && !is_digits(fraction))) return {0, not_a_number};
  if (has_point && !scaled) {
    return {0, fraction.size() == 3 ? "is ambiguous: the dot could mark decimals or thousands"
                                    : "is not a whole number"};
  }

  *digits += fraction;
  for (int shift = *scale - static_cast<int>(fraction.size()); shift != 0;) {
    if (shift > 0) {
      digits->append(static_cast<std::size_t>(shift), '0');
      break;
    }
    if (digits->back() != '0') return {0, "is not a whole number"};
    if (digits->size() > 1) digits->pop_back();
    ++shift;
  }
  return from_digits(sign, *digits);
}

}  // namespace

Reading read_integer(std::string_view plain) {
  const std::string sign = plain.starts_with('-') ? "-" : "";
  if (plain.starts_with('-') || plain.starts_with('+')) plain.remove_prefix(1);
  const bool is_power =
      plain.find('^') != std::string_view::npos && plain.find('x') == std::string_view::npos;
  return is_power ? read_power(sign, plain) : read_decimal(sign, plain);
}

Seconds parse_seconds(std::string_view typed) {
  static const std::map<std::string, double> units{
      {"", 1},        {"s", 1},     {"sec", 1},     {"secs", 1},           {"second", 1},
      {"seconds", 1}, {"ms", 1e-3}, {"msec", 1e-3}, {"millisecond", 1e-3}, {"milliseconds", 1e-3},
      {"m", 60},      {"min", 60},  {"mins", 60},   {"minute", 60},        {"minutes", 60},
      {"h", 3600},    {"hr", 3600}, {"hrs", 3600},  {"hour", 3600},        {"hours", 3600}};
  static const std::set<std::string> no_limit{"none",      "no",    "no-limit", "no-time-limit",
                                              "unlimited", "never", "off"};
  constexpr double longest = 1e6;
  const auto refuse = [&](std::string_view cause) {
    return InputError(
        fmt::format("{} {}. Enter up to 1,000,000 seconds, as 90 or 1.5 min, or 0 for no limit.",
                    in_quotes(typed), cause));
  };

  std::string text = plain_text(typed);
  if (no_limit.contains(choice_id(text))) return {};
  if (text.find(',') != std::string::npos &&
      read_integer(text.substr(0, text.find_last_of("0123456789") + 1))) {
    throw refuse("is ambiguous: the comma could mark decimals or thousands");
  }
  std::ranges::replace(text, ',', '.');
  double amount = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  const auto unit = units.find(plain_text(rest));
  if (error != std::errc{} || unit == units.end()) throw refuse("is not a time");
  amount *= unit->second;
  if (std::isnan(amount) || amount < 0 || amount > longest) throw refuse("is out of range");
  return Seconds(amount + 0.0);  // Adding zero turns −0 into 0.
}

}  // namespace speedlab
