// What lists of numbers and lists of blocks share.
#pragma once

#include <algorithm>
#include <optional>
#include <set>

#include "compute/formats/typed_list.hpp"

namespace speedlab {

/// Empty parts are dropped, so that a trailing comma does no harm.
std::vector<std::string> items_of(std::string_view plain, std::string_view separator);

/// `taken` says how the text is read if nobody can be asked.
void ask_which(Doubts doubts, const std::string& question, const std::string& taken);

/// Tabs and line breaks, as in cells pasted from a spreadsheet, only ever separate values.
std::string plain_list(std::string_view typed);

/// Splits at the spaces where one number can end and the next begin: not in "2 million", "16 x 16"
/// or "1 .. 8".
std::vector<std::string> spaced_items(std::string_view text);

/// 1-8 may mean every value or the doublings, so it gets the spelling of both.
std::optional<std::string> advice_on_range(const std::string& text);

template <class Value>
std::vector<Value> without_repeats(std::vector<Value> values) {
  std::set<Value> seen;
  std::erase_if(values, [&](const Value& value) { return !seen.insert(value).second; });
  return values;
}

}  // namespace speedlab
