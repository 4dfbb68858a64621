#include "compute/code/check/cuda_tokens.hpp"

#include <algorithm>

#include "compute/formats/code_text.hpp"

namespace speedlab {

bool Token::is_word() const { return !text.empty() && is_in_identifier(text.front()); }

Tokens::Tokens(std::string_view code) {
  const std::string bare = without_comments(code);
  int line = 1;
  int directive = 0;
  for (std::size_t at = 0, end = 0; at < bare.size(); at = end) {
    const char letter = bare[at];
    end = at + 1;
    if (letter == '"' || letter == '\'') end = end_of_literal(bare, at);
    while (is_in_identifier(letter) && end < bare.size() && is_in_identifier(bare[end])) ++end;
    if (letter == '#' && directive == 0) directive = line;
    if (letter == '\n' && (at == 0 || bare[at - 1] != '\\')) directive = 0;
    if (std::string_view(" \t\n\f\v\\").find(letter) == std::string::npos)
      all_.push_back({at, bare.substr(at, end - at), line, directive});
    line += static_cast<int>(std::ranges::count(std::string_view(bare).substr(at, end - at), '\n'));
  }
}

const Token& Tokens::operator[](std::ptrdiff_t index) const {
  static const Token none;
  return index >= 0 && index < size() ? all_[index] : none;
}

bool Tokens::spell(std::ptrdiff_t index, std::string_view signs) const {
  return std::ranges::all_of(
      signs, [&](const char& sign) { return (*this)[index++].text == std::string_view(&sign, 1); });
}

std::vector<std::ptrdiff_t> Tokens::items_of(std::ptrdiff_t index) const {
  const std::ptrdiff_t end = partner_of(index);
  std::vector<std::ptrdiff_t> starts{index + 1};
  for (std::ptrdiff_t at = index + 1; at <= end; ++at) {
    if (spell(at, "("))
      at = std::max(at, partner_of(at));
    else if (at == end || spell(at, ","))
      starts.push_back(at + 1);
  }
  return starts;
}

std::ptrdiff_t Tokens::partner_of(std::ptrdiff_t index) const {
  constexpr std::ptrdiff_t farthest = 2000;  // Keeps a file of open brackets quick.
  constexpr std::string_view brackets = "()[]<>";
  const std::size_t kind = brackets.find((*this)[index].text);
  if ((*this)[index].text.size() != 1 || kind == std::string::npos) return -1;
  const int step = kind % 2 == 0 ? 1 : -1;
  int depth = 0;
  int inner = 0;  // Within (), a < or > is an operator.
  for (std::ptrdiff_t at = index; at >= 0 && at < size() && (at - index) * step < farthest;
       at += step) {
    if (kind >= 4 && spell(at, "(")) ++inner;
    if (kind >= 4 && spell(at, ")")) --inner;
    if (inner != 0) continue;
    if (spell(at, brackets.substr(kind, 1))) ++depth;
    if (spell(at, brackets.substr(kind ^ 1, 1)) && --depth == 0) return at;
  }
  return -1;
}

}  // namespace speedlab
