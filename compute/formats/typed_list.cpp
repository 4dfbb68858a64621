#include "compute/formats/typed_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compute/core/errors.hpp"
#include "compute/formats/quantities.hpp"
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

template <class Value>
std::vector<Value> without_repeats(std::vector<Value> values) {
  std::set<Value> seen;
  std::erase_if(values, [&](const Value& value) { return !seen.insert(value).second; });
  return values;
}

/// Empty parts are dropped, so that a trailing comma does no harm.
std::vector<std::string> items_of(std::string_view plain, std::string_view separator) {
  std::vector<std::string> items = split_at(plain, separator);
  std::erase(items, "");
  return items;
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
  throw InputError(
      fmt::format("{} could be one number or several. Type {} for one, or {} for several.",
                  in_quotes(text), joined, fmt::join(items, ", ")));
}

[[noreturn]] void refuse_integers(const std::string& fault, std::int64_t least, std::int64_t most) {
  throw InputError(fmt::format("{} Enter a whole number from {} to {}.", fault, group_digits(least),
                               group_digits(most)));
}

Block read_block(const std::string& text) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(
        fmt::format("A block holds at least 1 and at most 1,024 threads, {}.", cause));
  };
  const std::vector<std::string> sides = split_at(text, "x");
  const Reading columns = read_integer(sides.front());
  const Reading rows = sides.size() == 2 ? read_integer(sides.back()) : Reading{1, ""};
  if (sides.size() > 2 || !columns || !rows) {
    throw refuse(fmt::format("typed as 256 or 16x16; {} is neither", in_quotes(text)));
  }
  std::int64_t threads = 0;
  if (sides.size() == 2 && columns.value > 0 && rows.value > 0 &&
      !__builtin_mul_overflow(columns.value, rows.value, &threads) &&
      threads > Block::most_threads) {
    throw refuse(fmt::format("and {}×{} is {}", columns.value, rows.value, group_digits(threads)));
  }
  if (std::min(columns.value, rows.value) < 1 ||
      std::max(columns.value, rows.value) > Block::most_threads) {
    throw refuse("not " + in_quotes(text));
  }
  return {static_cast<int>(columns.value), static_cast<int>(rows.value), sides.size() == 2};
}

}  // namespace

Integers parse_integers(std::string_view typed, const IntegerRules& rules) {
  Integers values;
  for (const std::string& chunk : items_of(plain_text(typed), ", ")) {
    const ListReading reading = read_chunk(chunk, rules);
    if (!reading.fault.empty()) refuse_integers(reading.fault, rules.least, rules.most);
    values.insert(values.end(), reading.values.begin(), reading.values.end());
  }
  if (values.empty()) refuse_integers("Nothing was entered.", rules.least, rules.most);
  return without_repeats(std::move(values));
}

std::int64_t parse_integer(std::string_view typed, std::int64_t least, std::int64_t most) {
  const Integers values = parse_integers(typed, {least, most, Commas::group});
  if (values.size() > 1) refuse_integers(in_quotes(typed) + " is a list.", least, most);
  return values.front();
}

std::vector<Block> parse_blocks(std::string_view typed) {
  std::vector<Block> blocks;
  for (const std::string& item : items_of(plain_text(typed), ",")) {
    if (item.size() > 1 && item.front() == '0') {
      throw InputError(in_quotes(item) + " starts with a zero. Commas separate blocks: type 1024.");
    }
    const std::vector<std::string> ends = split_at(item, "..");
    const Block last = read_block(ends.back());
    Block block = read_block(ends.front());
    if (ends.size() > 2 || block.shaped != last.shaped || block.threads() > last.threads()) {
      throw InputError(in_quotes(item) + " is not a range such as 32..1024 or 4x4..32x32.");
    }
    while (block.threads() < last.threads()) {
      blocks.push_back(block);
      block.columns *= 2;
      if (block.shaped) block.rows *= 2;
    }
    blocks.push_back(last);
  }
  if (blocks.empty())
    throw InputError("Nothing was entered. Enter 1 to 1,024 threads, such as 256.");
  return without_repeats(std::move(blocks));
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
