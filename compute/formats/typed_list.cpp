#include "compute/formats/typed_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/list_items.hpp"
#include "compute/formats/typed_number.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

using Integers = std::vector<std::int64_t>;

/// Values, or a sentence on why the text does not give any.
struct ListReading {
  Integers values;
  std::string fault;
};

ListReading faulty(std::string_view text, std::string_view cause) {
  return {{}, fmt::format("{} {}.", in_quotes(text), cause)};
}

Reading read_value(const std::string& text, const IntegerRules& rules) {
  if (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') {
    return {0, "starts with a zero"};
  }
  Reading reading = read_integer(text);
  const std::vector<std::string> sides = split_at(text, "x");
  if (!reading && rules.square && sides.size() == 2) {
    const Reading rows = read_integer(sides[0]);
    const Reading columns = read_integer(sides[1]);
    if (rows && columns) reading = rows.value == columns.value ? rows : Reading{0, "is not square"};
  }
  if (reading && rules.square && reading.value > rules.most && text.ends_with("^2")) {
    reading = read_integer(text.substr(0, text.size() - 2));  // 1024² can only be 1024 × 1024.
  }
  if (!reading) reading.fault = advice_on_range(text).value_or(reading.fault);
  if (reading && reading.value < rules.least) reading.fault = "is too small";
  if (reading && reading.value > rules.most) reading.fault = "is too large";
  return reading;
}

/// One value, or one range.
ListReading read_item(const std::string& text, const IntegerRules& rules) {
  const std::vector<std::string> ends = split_at(text, "..");
  if (ends.size() > 2 || ends.front().empty() || ends.back().empty()) {
    return faulty(text, "is not a range such as 2..64");
  }
  const Reading first = read_value(ends.front(), rules);
  if (!first) return faulty(ends.front(), first.fault);
  const Reading last = read_value(ends.back(), rules);
  if (!last) return faulty(ends.back(), last.fault);
  if (first.value > last.value) return faulty(text, "runs backwards");
  if (first.value < last.value && first.value < 1)
    return faulty(text, "cannot double from below 1");

  Integers values{first.value};
  while (values.back() < last.value) {
    values.push_back(values.back() > last.value / 2 ? last.value : 2 * values.back());
  }
  return {values, ""};
}

ListReading read_items(const std::vector<std::string>& items, const IntegerRules& rules) {
  ListReading all;
  for (const std::string& item : items) {
    ListReading reading = read_item(item, rules);
    if (!reading.fault.empty()) return reading;
    all.values.insert(all.values.end(), reading.values.begin(), reading.values.end());
  }
  return all;
}

/// 2,5M is two and a half million to much of Europe.
bool has_decimal_comma(const std::vector<std::string>& items) {
  return items.size() == 2 && items[0].size() == 1 && read_integer(items[0] + "." + items[1]);
}

std::string one_or_several(const std::string& text, const std::string& joined,
                           const std::vector<std::string>& items) {
  return fmt::format("{} could be one number or several. Type {} for one, or {} for several.",
                     in_quotes(text), joined, fmt::join(items, ", "));
}

/// Text whose commas have no space after them.
ListReading read_chunk(const std::string& text, const IntegerRules& rules) {
  const std::vector<std::string> items = items_of(text, ",");
  ListReading several = read_items(items, rules);
  if (items.size() < 2 || rules.commas == Commas::separate) return several;

  const bool decimal = has_decimal_comma(items);
  const std::string as_one = decimal ? items[0] + "." + items[1] : text;
  ListReading one = read_item(as_one, rules);
  if (!one.fault.empty()) {
    // In 100,000 the fault is the size, and not that "000" starts with a zero.
    const bool meant_as_one = !several.fault.empty() && read_integer(as_one);
    return meant_as_one ? one : several;
  }
  if (!several.fault.empty() || rules.commas == Commas::group) return one;

  std::string joined = as_one;
  std::erase(joined, ',');
  throw InputError(one_or_several(text, joined, items));
}

/// The same, and spaces in it may group digits or separate values.
ListReading read_spaced(const std::string& text, const IntegerRules& rules, Doubts doubts) {
  ListReading one = read_chunk(text, rules);
  const std::vector<std::string> items = spaced_items(text);
  const auto continues_number = [](const std::string& item) {
    return item.size() > 1 && item.front() == '0';
  };
  if (items.size() < 2 || std::ranges::any_of(items, continues_number)) return one;

  ListReading several;
  for (const std::string& item : items) {
    const ListReading reading = read_chunk(item, rules);
    if (!reading.fault.empty()) return one.fault.empty() ? one : reading;
    several.values.insert(several.values.end(), reading.values.begin(), reading.values.end());
  }
  if (!one.fault.empty()) return several;
  const std::string joined = fmt::format("{}", fmt::join(items, ""));
  ask_which(doubts, one_or_several(text, joined, items), joined);
  return one;
}

/// To many, a matrix of 100² has 100 rows. Among other powers, as in 2^2..2^10, it is a power.
void ask_about_squares(std::string_view plain, const IntegerRules& rules, Doubts doubts) {
  const std::vector<std::string> parts = split_at(plain, "^");
  const auto is_two = [](const std::string& exponent) {
    return exponent.substr(0, exponent.find_first_not_of("0123456789")) == "2";
  };
  if (!std::all_of(parts.begin() + 1, parts.end(), is_two)) return;
  for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
    const std::size_t before = parts[index].find_last_not_of("0123456789");
    if (before != std::string::npos && parts[index][before] == 'x') continue;  // 5x10^2
    const std::string side = parts[index].substr(before + 1);
    const Reading square = read_integer(side + "^2");
    if (!square || square.value < 2 || square.value > rules.most) continue;
    ask_which(doubts,
              fmt::format("“{0}²” could be a matrix of {0} rows or of {1}. Type {0} or {2}.", side,
                          group_digits(square.value), square.value),
              std::to_string(square.value));
  }
}

[[noreturn]] void refuse_integers(const std::string& fault, std::int64_t least, std::int64_t most) {
  throw InputError(fmt::format("{} Enter a whole number from {} to {}.", fault, group_digits(least),
                               group_digits(most)));
}

}  // namespace

Integers parse_integers(std::string_view typed, const IntegerRules& rules, Doubts doubts) {
  const std::string plain = plain_list(typed);
  if (rules.square) ask_about_squares(plain, rules, doubts);
  Integers values;
  for (const std::string& chunk : items_of(plain, ", ")) {
    const ListReading reading = read_spaced(chunk, rules, doubts);
    if (!reading.fault.empty()) refuse_integers(reading.fault, rules.least, rules.most);
    values.insert(values.end(), reading.values.begin(), reading.values.end());
  }
  if (values.empty()) refuse_integers("Nothing was entered.", rules.least, rules.most);
  return without_repeats(std::move(values));
}

std::int64_t parse_integer(std::string_view typed, std::int64_t least, std::int64_t most) {
  std::vector<std::string> needless;  // Where no list is allowed, 1 500 is one number.
  const Integers values = parse_integers(typed, {least, most, Commas::group}, &needless);
  if (values.size() > 1) refuse_integers(in_quotes(typed) + " is a list.", least, most);
  return values.front();
}

std::vector<std::string> parse_choices(std::string_view typed,
                                       const std::vector<std::string>& known,
                                       std::string_view kind) {
  std::set<std::size_t> chosen;
  for (const std::string& item : items_of(plain_text(typed), ",")) {
    chosen.insert(parse_choice(item, known, kind));
  }
  if (chosen.empty()) {
    throw InputError(fmt::format("Choose at least one {}: {}.", kind, fmt::join(known, ", ")));
  }
  std::vector<std::string> names;
  names.reserve(chosen.size());
  for (const std::size_t index : chosen) names.push_back(known[index]);
  return names;
}

}  // namespace speedlab
