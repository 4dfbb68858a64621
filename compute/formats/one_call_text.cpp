#include "compute/formats/one_call_text.hpp"

#include <charconv>

#include "compute/base/errors.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

/// Nothing unless all of it is a whole number from `least` on.
std::optional<int> plain_number(const std::string& text, int least) {
  int number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc() && stop == end && number >= least ? std::optional(number)
                                                                : std::nullopt;
}

/// "1,0", or "(1, 0)" as a finding writes it.
std::optional<std::array<int, 3>> cuda_index_in(std::string text) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  const std::vector<std::string> parts = split_at(text, ",");
  std::array<int, 3> index{};
  if (parts.size() > index.size()) return std::nullopt;
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const std::optional<int> number = plain_number(parts[axis], 0);
    if (!number) return std::nullopt;
    index.at(axis) = *number;
  }
  return index;
}

ThreadIndex thread_index_in(std::string_view typed) {
  const std::vector<std::string> parts = split_at(plain_text(typed), ":");
  const auto block = cuda_index_in(parts.front());
  const auto thread = cuda_index_in(parts.back());
  if (parts.size() == 2 && block && thread) return {*block, *thread};
  throw InputError(in_quotes(typed) +
                   " names no thread. Give its blockIdx and then its threadIdx, as in 0:5 or "
                   "0,0:1,0.");
}

}  // namespace

OneCall parse_one_call(std::string_view size, const std::optional<std::string_view>& thread) {
  OneCall call{.follows_thread = thread.has_value()};
  if (thread && plain_text(*thread) != wrong_choice) call.thread = thread_index_in(*thread);
  std::string text = plain_text(size);
  if (text == wrong_choice) return call;
  // A heading groups its digits. A comma elsewhere, as in 2,3, is refused.
  for (std::size_t at = 0; (at = text.find(',', at)) != std::string::npos;) {
    if (std::min(text.find_first_of(",x ", at + 1), text.size()) != at + 4) break;
    text.erase(at, 1);
  }
  const std::vector<std::string> sides = split_at(text, "x");
  const std::optional<int> rows = plain_number(sides.front(), 1);
  const std::optional<int> columns = plain_number(sides.back(), 1);
  if (sides.size() > 2 || !rows || !columns) {
    throw InputError(in_quotes(size) +
                     " is no size of one call. Give a number, or rows and columns as in 2x3, or "
                     "the word wrong for the smallest call that fails.");
  }
  call.size = *columns;
  if (*rows != *columns) call.rows = *rows;
  return call;
}

}  // namespace speedlab
