#include "compute/code/program_text.hpp"

#include <algorithm>
#include <charconv>

#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

std::optional<int> whole_number(const std::string& word) {
  int number = 0;
  const char* last = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), last, number);
  return error == std::errc{} && end == last ? std::optional(number) : std::nullopt;
}

}  // namespace

ProgramText::ProgramText(const CodeFile& code) : tokens_(whole_code(code)) {
  for (Place at = 0; at < tokens_.size() && main_ < 0; ++at) {
    if (word(at) != "main" || word(at + 1) != "(") continue;
    const Place body = tokens_.partner_of(at + 1) + 1;
    if (body == 0 || word(body) != "{") continue;
    main_ = at + 1;
    main_end_ = end_of_block(body);
  }
}

ProgramText::Place ProgramText::end_of_statement(Place at) const {
  while (at < tokens_.size() && word(at) != ";") ++at;
  return at;
}

ProgramText::Place ProgramText::end_of_block(Place at) const {
  for (int depth = 0; at < tokens_.size(); ++at) {
    if (word(at) == "{") ++depth;
    if (word(at) == "}" && --depth == 0) break;
  }
  return at;
}

/// Whether a name there holds one of these parts, in any case.
bool ProgramText::has_between(Place begin, Place end,
                              std::initializer_list<std::string_view> parts) const {
  for (Place at = begin; at < end; ++at) {
    if (word(at).starts_with('"')) continue;
    std::string name = word(at);
    for (char& letter : name)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (std::ranges::any_of(parts, [&](auto part) { return name.find(part) != std::string::npos; }))
      return true;
  }
  return false;
}

bool ProgramText::names_any(std::initializer_list<std::string_view> names) const {
  for (Place at = 0; at < tokens_.size(); ++at) {
    if (is_any_of(word(at), names)) return true;
  }
  return false;
}

bool ProgramText::opens_files() const {
  return names_any({"fopen", "fopen64", "fopen_s", "freopen", "open", "openat", "opendir", "stat",
                    "access", "fstream", "ifstream", "ofstream", "filesystem"}) ||
         has_between(0, tokens_.size(), {"sdkload", "sdkread", "sdkfind", "sdksave", "sdkwrite"});
}

std::set<std::string> ProgramText::strings() const {
  std::set<std::string> found;
  for (Place at = 0; at < tokens_.size(); ++at) {
    const std::string& text = word(at);
    const bool is_plain = text.size() > 2 && text.find('\\') == std::string::npos;
    if (text.starts_with('"') && is_plain && word(at - 1) != "include")
      found.insert(text.substr(1, text.size() - 2));
  }
  return found;
}

/// The string there, or the only one that the name there is given by `=` or by #define.
std::string ProgramText::string_at(Place at) const {
  std::vector<Place> found;
  if (word(at).starts_with('"')) found = {at};
  for (Place other = 0; tokens_[at].is_word() && other < tokens_.size(); ++other) {
    if (word(other) != word(at)) continue;
    const Place next = other + (tokens_.spell(other + 1, "[]") ? 3 : 1);
    if (word(next) == "=") found.push_back(next + 1);
    if (word(other - 1) == "define") found.push_back(next);
  }
  if (found.size() != 1 || !word(found[0]).starts_with('"') || word(found[0] + 1) == "+") return "";
  return word(found[0]).substr(1, word(found[0]).size() - 2);
}

std::set<std::string> ProgramText::files_read() const {
  std::set<std::string> read;
  std::set<std::string> written{""};
  for (Place at = 0; at < tokens_.size(); ++at) {
    if (is_any_of(word(at), {"fopen", "freopen"}) && word(at + 1) == "(") {
      const std::vector<Place> items = tokens_.items_of(at + 1);
      if (items.size() > 2)
        (word(items[1]).starts_with("\"r") ? read : written).insert(string_at(at + 2));
    }
    if (is_any_of(word(at), {"ifstream", "ofstream"}) && is_any_of(word(at + 2), {"(", "{"}))
      (word(at) == "ifstream" ? read : written).insert(string_at(at + 3));
  }
  std::erase_if(read, [&](const std::string& name) { return written.contains(name); });
  return read;
}

bool ProgramText::is_input_at(Place at) const {
  const bool is_lone = is_any_of(word(at - 1), {";", "{", "}", ")", ":"});
  if (word(at) == "getchar") return !is_lone && word(at + 5) != "'\\n'";
  if (word(at) == "cin") {
    const bool takes_nothing = word(at + 2) == "get" && tokens_.spell(at + 3, "();");
    return !takes_nothing && !is_any_of(word(at + 2), {"ignore", "tie", "clear", "sync"});
  }
  if (word(at) == "stdin") {
    const bool is_pause =
        is_any_of(word(at - 2), {"getc", "fgetc"}) && is_any_of(word(at - 3), {";", "{", "}"});
    return !is_pause && word(at - 2) != "fflush";
  }
  return is_any_of(word(at), {"scanf", "scanf_s", "gets", "STDIN_FILENO"}) ||
         (word(at) == "read" && word(at + 2) == "0");
}

bool ProgramText::reads_values() const {
  for (Place at = 0; at < tokens_.size(); ++at) {
    if (!is_input_at(at)) continue;
    // What main reads just before its end, it never uses.
    Place next = end_of_statement(at) + 1;
    if (word(next) == "return" && is_any_of(word(next + 1), {"0", "EXIT_SUCCESS", "("}))
      next = end_of_statement(next) + 1;
    if (next != main_end_ || !is_any_of(word(at - 1), {";", "{", "}", ":"})) return true;
  }
  return false;
}

std::string ProgramText::name_of_parameter(std::size_t index) const {
  const std::vector<Place> items = main_ < 0 ? std::vector<Place>() : tokens_.items_of(main_);
  if (items.size() < 3) return "";
  Place at = items[index + 1] - 2;
  while (is_any_of(word(at), {"[", "]"})) --at;
  return tokens_[at].is_word() && !is_any_of(word(at), {"int", "char"}) ? word(at) : "";
}

bool ProgramText::takes_arguments() const {
  const std::string values = name_of_parameter(1);
  for (Place at = tokens_.partner_of(main_); !values.empty() && at < main_end_; ++at) {
    if (word(at) == values) return true;
  }
  return false;
}

/// The value of a comparison of argc with a number, if that is what begins there.
std::optional<bool> ProgramText::test_of_count(Place at, int count) const {
  if (word(at).empty() || word(at) != name_of_parameter(0)) return std::nullopt;
  const bool has_equals = word(at + 2) == "=";
  const std::optional<int> limit = whole_number(word(at + (has_equals ? 3 : 2)));
  if (!limit) return std::nullopt;
  const std::string& sign = word(at + 1);
  if (sign == "!") return count != *limit;
  return (sign == "<" && count < *limit) || (sign == ">" && count > *limit) ||
         (has_equals && count == *limit);
}

bool ProgramText::turns_away(int arguments) const {
  for (Place at = main_; at < main_end_; ++at) {
    if (!is_any_of(word(at), {"if", "assert"})) continue;
    const std::optional<bool> holds = test_of_count(at + 2, arguments + 1);
    const Place body = tokens_.partner_of(at + 1) + 1;
    if (!holds || body == 0) continue;
    if (word(at) == "assert" && !*holds) return true;
    const Place end = word(body) == "{" ? end_of_block(body) : end_of_statement(body);
    const bool has_more_terms = has_between(at, body, {"&"});
    if (word(at) == "if" && *holds && !has_more_terms &&
        has_between(body, end, {"return", "exit", "abort", "throw"})) {
      return true;
    }
  }
  return false;
}

bool ProgramText::reads_beyond(int arguments) const {
  const std::string count = name_of_parameter(0);
  const std::string values = name_of_parameter(1);
  bool reads = false;
  for (Place at = tokens_.partner_of(main_); !values.empty() && at < main_end_; ++at) {
    if (word(at) == count) return false;
    if (word(at) == values && word(at + 1) == "[")
      reads = reads || whole_number(word(at + 2)).value_or(0) > arguments;
  }
  return reads;
}

ProgramText::LastReturn ProgramText::last_return() const {
  if (word(main_ - 2) == "void") return LastReturn::none;
  Place at = main_end_ - 2;
  while (at > main_ && !is_any_of(word(at), {";", "{", "}"})) --at;
  if (word(++at) != "return") return LastReturn::deliberate;
  if (word(++at) == "(") ++at;
  const bool is_one_word = is_any_of(word(at + 1), {";", ")"});
  if (is_one_word && is_any_of(word(at), {"1", "true"})) return LastReturn::always_one;
  const bool tells_of_test =
      whole_number(word(at)) ||
      has_between(at, main_end_,
                  {"?", "!", "=", "<", ">", "exit_", "err", "fail", "bad", "wrong", "mismatch"});
  return tells_of_test ? LastReturn::deliberate : LastReturn::any_value;
}

}  // namespace speedlab
