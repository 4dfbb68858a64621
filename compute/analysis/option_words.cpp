#include "compute/analysis/option_words.hpp"

#include <string_view>
#include <utility>

namespace speedlab {
namespace {

constexpr std::string_view small_data_id = "course";
constexpr std::string_view small_data_words = "small numbers";

std::string respelled_data(const std::string& option, std::string text, std::string_view from,
                           std::string_view to) {
  const std::size_t at = text.find(from);
  if (option == "data" && at != std::string::npos) text.replace(at, from.size(), to);
  return text;
}

}  // namespace

std::string option_values_in_words(const std::string& option, std::string values) {
  return respelled_data(option, std::move(values), small_data_id, small_data_words);
}

std::string option_values_as_ids(const std::string& option, std::string words) {
  return respelled_data(option, std::move(words), small_data_words, small_data_id);
}

}  // namespace speedlab
