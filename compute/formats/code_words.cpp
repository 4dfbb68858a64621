#include "compute/formats/code_words.hpp"

#include <algorithm>
#include <sstream>

#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

std::size_t end_of_comment(std::string_view code, std::size_t opening) {
  const std::string_view closing = code[opening + 1] == '/' ? "\n" : "*/";
  const std::size_t at = code.find(closing, opening + 2);
  return at == std::string::npos ? code.size() : at + closing.size();
}

/// Past the line's end, and any lines that a backslash joins to it.
std::size_t end_of_directive(std::string_view code, std::size_t at) {
  while (at < code.size() && code[at] != '\n') at += code[at] == '\\' ? 2 : 1;
  return std::min(at, code.size());
}

}  // namespace

bool is_in_identifier(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t end_of_literal(std::string_view code, std::size_t begin) {
  if (code[begin] == '\'' && begin > 0 && is_in_identifier(code[begin - 1])) return begin + 1;
  std::size_t at = begin + 1;
  while (at < code.size() && code[at] != code[begin] && code[at] != '\n') {
    at += code[at] == '\\' ? 2 : 1;
  }
  return std::min(at + 1, code.size());
}

std::string without_comments(std::string_view code) {
  std::string bare(code);
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view opening = code.substr(at, 2);
    if (opening == "//" || opening == "/*") {
      for (const std::size_t end = end_of_comment(code, at); at < end; ++at)
        bare[at] = code[at] == '\n' ? '\n' : ' ';
    } else {
      at = code[at] == '"' || code[at] == '\'' ? end_of_literal(code, at) : at + 1;
    }
  }
  return bare;
}

std::string whole_code(const CodeFile& file) {
  std::string bare = without_comments(file.source);
  for (const auto& [path, text] : file.headers) bare += "\n" + without_comments(text);
  return bare;
}

bool names_function(std::string_view code, std::string_view name) {
  return !brackets_after(without_comments(code), name).empty();
}

std::vector<std::string_view> brackets_after(std::string_view code, std::string_view name) {
  constexpr std::size_t longest = 4000;
  std::vector<std::string_view> found;
  for (std::size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
    if (at > 0 && (is_in_identifier(code[at - 1]) || code[at - 1] == ':')) continue;
    const std::size_t open = code.find_first_not_of(" \t\n", at + name.size());
    if (open == std::string::npos || code[open] != '(') continue;
    const std::string_view rest = code.substr(open + 1, longest);
    found.push_back(rest.substr(0, rest.find(')')));
  }
  return found;
}

std::vector<std::string> directives_in(const std::string& bare_code, std::string_view word) {
  std::vector<std::string> found;
  std::istringstream lines(bare_code);
  for (std::string line; std::getline(lines, line);) {
    const auto take = [&](std::string_view expected) {
      line.erase(0, line.find_first_not_of(" \t"));
      if (!line.starts_with(expected)) return false;
      line.erase(0, expected.size());
      return true;
    };
    if (take("#") && take(word) && take("")) found.push_back(line);
  }
  return found;
}

std::vector<std::string_view> words_of(std::string_view bare_code, Directives directives) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0, end = 0; at < bare_code.size(); at = end) {
    const char letter = bare_code[at];
    end = at + 1;
    if (letter == '"' || letter == '\'') {
      end = end_of_literal(bare_code, at);
    } else if (letter == '#' && directives == Directives::skipped) {
      end = end_of_directive(bare_code, at);
    } else if (std::isspace(static_cast<unsigned char>(letter)) == 0) {
      if (bare_code.substr(at, 2) == "::") ++end;
      while (is_in_identifier(letter) && end < bare_code.size() && is_in_identifier(bare_code[end]))
        ++end;
      words.push_back(bare_code.substr(at, end - at));
    }
  }
  return words;
}

bool is_name(std::string_view word) { return !word.empty() && is_in_identifier(word.front()); }

}  // namespace speedlab
