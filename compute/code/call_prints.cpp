#include "compute/code/call_prints.hpp"

#include <algorithm>
#include <string_view>

#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

// In bytes. A call that is the only one to print, or that fails, has the first to itself.
constexpr std::size_t room_of_main_call = 4500;
constexpr std::size_t room_of_other_call = 600;
constexpr std::size_t room_of_other_calls = 4000;

std::string as_plain_lines(const std::string& printed) {
  std::string lines;
  const std::string text = as_utf8(printed);
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    lines += one_line(std::string_view(text).substr(begin, end - begin)) + "\n";
    begin = end + 1;
  }
  return lines;
}

/// Each cut is between two lines, where such a place is near.
std::string start_and_end(const std::string& printed, std::size_t room) {
  if (printed.size() <= room) return as_plain_lines(printed);
  const std::size_t third = room / 3;
  std::string start = printed.substr(0, 2 * third);
  if (const std::size_t last = start.rfind('\n'); last != std::string::npos && last > third)
    start.resize(last);
  std::string end = printed.substr(printed.size() - third);
  if (const std::size_t first = end.find('\n'); first < third / 2) end.erase(0, first + 1);
  return as_plain_lines(start) + "(The middle is left out.)\n" + as_plain_lines(end);
}

}  // namespace

Printed shown_prints(const Printed& all, const std::string& failing) {
  const Printed::Part* failed = nullptr;
  Index printing = 0;
  for (const Printed::Part& part : all.parts) {
    if (!failing.empty() && part.call == failing) failed = &part;
    printing += part.text.empty() ? 0 : 1;
  }
  Printed shown;
  std::size_t spent = 0;
  for (const Printed::Part& part : all.parts) {
    if (part.text.empty()) continue;
    if (&part == failed || printing == 1) {
      shown.parts.push_back(
          {part.call, start_and_end(part.text, room_of_main_call), &part == failed});
    } else if (spent < room_of_other_calls || &part == &all.parts.back()) {
      shown.parts.push_back({part.call, start_and_end(part.text, room_of_other_call)});
      spent += part.call.size() + shown.parts.back().text.size();
    } else {
      ++shown.calls_left_out;
    }
  }
  return shown;
}

}  // namespace speedlab
