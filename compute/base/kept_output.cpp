#include "compute/base/kept_output.hpp"

#include <algorithm>

namespace speedlab {

void KeptOutput::add(std::string_view printed) {
  bytes_ += std::ssize(printed);
  const std::size_t room = limits_.start - std::min(limits_.start, start_.size());
  start_ += printed.substr(0, room);
  if (printed.size() <= room || limits_.end == 0) return;
  end_ += printed.substr(room);
  if (end_.size() <= 2 * limits_.end) return;

  // The cut is after a whole line, where there is one.
  const std::size_t last_break = end_.rfind('\n', end_.size() - limits_.end);
  const bool has_line =
      last_break != std::string::npos && end_.size() - last_break < 2 * limits_.end;
  const std::string_view middle(end_.data(), has_line ? last_break + 1 : end_.size() - limits_.end);
  const auto is_there = [&](const std::string& mark) {
    return middle.find(mark) != std::string::npos;
  };
  if (!start_.ends_with('\n')) start_ += '\n';
  if (start_.size() < 2 * limits_.start && std::ranges::any_of(limits_.marks, is_there))
    start_ += middle;
  end_.erase(0, middle.size());
}

}  // namespace speedlab
