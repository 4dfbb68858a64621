#include "compute/formats/list_items.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/formats/typed_number.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {

std::vector<std::string> items_of(std::string_view plain, std::string_view separator) {
  std::vector<std::string> items = split_at(plain, separator);
  std::erase(items, "");
  return items;
}

void ask_which(Doubts doubts, const std::string& question, const std::string& taken) {
  if (doubts == nullptr) throw InputError(question);
  doubts->push_back(fmt::format("{} It is read as {}.", question, taken));
}

std::string plain_list(std::string_view typed) {
  std::string list(typed);
  std::ranges::replace_if(list, [](char sign) { return sign == '\t' || sign == '\n'; }, ';');
  std::string plain = plain_text(list);
  plain.erase(plain.find_last_not_of(", ") + 1);
  return plain;
}

std::vector<std::string> spaced_items(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::string_view last_signs = "0123456789kmgbtnd";
  std::vector<std::string> items;
  for (const std::string& word : items_of(text, " ")) {
    const bool begins = digits.find(word[word[0] == '-' ? 1 : 0]) != std::string_view::npos;
    if (items.empty() ||
        (begins && last_signs.find(items.back().back()) != std::string_view::npos)) {
      items.push_back(word);
    } else {
      items.back() += " " + word;
    }
  }
  return items;
}

std::optional<std::string> advice_on_range(const std::string& text) {
  for (const char* dash : {"-", " to ", ":"}) {
    const std::vector<std::string> ends = split_at(text, dash);
    const auto is_value = [](const std::string& end) {
      return static_cast<bool>(read_integer(split_at(end, "x").front()));
    };
    if (ends.size() != 2 || !std::ranges::all_of(ends, is_value)) continue;
    return fmt::format(
        "looks like a range. Type {:.20}..{:.20} to double from one to the other, or list the "
        "values with commas",
        ends[0], ends[1]);
  }
  return std::nullopt;
}

}  // namespace speedlab
