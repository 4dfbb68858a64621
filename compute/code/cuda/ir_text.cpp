#include "compute/code/cuda/ir_text.hpp"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

namespace speedlab::ir {
namespace {

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

/// Just past the quote that closes the one at `at`. LLVM writes a quote inside a string as \22.
std::size_t past_quotes(std::string_view text, std::size_t at) {
  return std::min(text.find('"', at + 1), text.size() - 1) + 1;
}

/// The first of `stops` that is outside all brackets and quotes, or a bracket that closes.
std::size_t end_of_item(std::string_view text, std::string_view stops) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') at = past_quotes(text, at) - 1;
    if (std::string_view("([{<").find(letter) != std::string::npos) ++depth;
    if (std::string_view(")]}>").find(letter) != std::string::npos) --depth;
    if (depth < 0 || (depth == 0 && stops.find(letter) != std::string::npos)) return at;
  }
  return text.size();
}

std::string_view unindented(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

}  // namespace

std::vector<std::string_view> items_in(std::string_view text) {
  std::vector<std::string_view> items;
  while (true) {
    const std::size_t end = end_of_item(text, ",");
    if (end > 0) items.push_back(unindented(text.substr(0, end)));
    if (end == text.size() || text[end] != ',') return items;
    text.remove_prefix(end + 1);
  }
}

std::string_view type_at(std::string_view text) { return text.substr(0, end_of_item(text, " ,")); }

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == std::string::npos ? std::string_view() : text.substr(at + mark.size());
}

std::string_view name_at(std::string_view text) {
  if (text.size() < 2) return {};
  if (text[1] == '"') return text.substr(1, past_quotes(text, 1) - 1);
  return text.substr(1, text.find_first_of(" ,()[]{}<>\n") - 1);
}

std::string_view unquoted(std::string_view name) {
  return name.starts_with('"') ? name.substr(1, name.size() - 2) : name;
}

std::string_view pointer_in(std::string_view argument) {
  while (!argument.empty() && !argument.starts_with("getelementptr ") &&
         !argument.starts_with("inttoptr ")) {
    const std::size_t end = end_of_item(argument, " ");
    if (end == argument.size()) break;
    argument.remove_prefix(end + 1);
  }
  return argument;
}

std::string size_of(std::string_view type) {
  return fmt::format("ptrtoint (ptr getelementptr ({}, ptr null, i32 1) to i64)", type);
}

std::string rewritten(std::string_view line,
                      const std::function<std::string(std::string_view)>& renamed, int shift) {
  std::string text;
  for (std::size_t at = 0; at < line.size();) {
    std::size_t end = at + 1;
    if (line[at] == '@') {
      const std::string_view name = name_at(line.substr(at));
      text += renamed(name);
      end += name.size();
    } else if ((line[at] == '!' || line[at] == '#') && is_digit_at(line, end)) {
      int number = 0;
      end = static_cast<std::size_t>(
          std::from_chars(line.data() + end, line.data() + line.size(), number).ptr - line.data());
      if (line[at] == '!') text += fmt::format("!{}", number + shift);
    } else {
      if (line[at] == '"') end = past_quotes(line, at);
      text += line.substr(at, end - at);
    }
    at = end;
  }
  return text;
}

std::string renamed_in(std::string text, std::string_view name, std::string_view replacement) {
  const std::string old = fmt::format("@{}", name);
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + 1)) {
    if (name_at(std::string_view(text).substr(at)) == name)
      text.replace(at, old.size(), replacement);
  }
  return text;
}

std::string in_one_space(std::string_view line) {
  constexpr std::string_view cast = "addrspacecast (ptr addrspace(";
  constexpr std::string_view space = " addrspace(";
  constexpr std::size_t number = std::string_view("3)").size();
  std::string text(line);
  for (std::size_t at = text.find(cast); at != std::string::npos; at = text.find(cast, at)) {
    const std::size_t begin = std::min(at + cast.size() + number + 1, text.size());
    const std::size_t length = end_of_item(std::string_view(text).substr(begin), "");
    const std::string value = text.substr(begin, length - std::string_view(" to ptr").size());
    text.replace(at, begin + length + 1 - at, value);
  }
  for (std::size_t at = text.find(space); at != std::string::npos; at = text.find(space, at))
    text.erase(at, space.size() + number);
  constexpr std::string_view instruction = "= addrspacecast ";
  if (const std::size_t at = text.find(instruction); at != std::string::npos)
    text.replace(at, instruction.size(), "= bitcast ");
  return text;
}

Instruction::Instruction(std::string_view line) {
  if (!line.starts_with("  ")) return;  // A label.
  line = unindented(line);
  if (line.starts_with('%')) {
    result = line.substr(0, name_at(line).size() + 1);
    line = after(line, " = ");
  }
  operation = line.substr(0, line.find(' '));
  operands = after(line, " ");
  if (const std::size_t at = operands.rfind(", !dbg !"); at != std::string::npos)
    location = operands.substr(at, operands.find(',', at + 1) - at);
}

std::string_view Instruction::callee() const {
  if (operation != "call") return {};
  for (std::string_view rest = operands; !rest.empty() && !rest.starts_with("asm ");) {
    const std::size_t length = name_at(rest).size() + 1;
    if ((rest[0] == '@' || rest[0] == '%') && rest.substr(length).starts_with('('))
      return rest.substr(0, length);
    rest.remove_prefix(std::min(end_of_item(rest, " ") + 1, rest.size()));
  }
  return {};
}

std::vector<std::string_view> Instruction::arguments() const {
  const std::string_view function = callee();
  if (function.empty()) return {};
  const auto begin = static_cast<std::size_t>(function.data() - operands.data());
  return items_in(operands.substr(begin + function.size() + 1));
}

}  // namespace speedlab::ir
