#include "compute/formats/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "compute/base/errors.hpp"

namespace speedlab {
namespace {

/// Visits each position outside strings and comments, and each string's opening quote.
template <class Visit>
void each_json_sign(std::string_view text, const Visit& visit) {
  constexpr std::string_view comment_ends{"\n\r\0", 3};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '/' && text.substr(at, 2) == "//") {
      at = std::min(text.find_first_of(comment_ends, at), text.size());
    } else if (text[at] == '/' && text.substr(at, 2) == "/*") {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else {
      visit(at);
      if (text[at] != '"') continue;
      for (++at; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\\') ++at;
      }
    }
  }
}

/// Roughly the bytes that the parsed tree needs for what this sign begins.
std::size_t tree_bytes_for(char sign) {
  if (sign == ',') return 32;  // A value takes 16, and a growing list has room for as many again.
  if (sign == ':') return 80;
  return sign == '"' || sign == '[' || sign == '{' ? 48 : 0;
}

/// The tree of "[{},{},…" is over 20 times as large as its text, so this looks before parsing.
void require_modest_tree(std::string_view text) {
  constexpr int deepest = 64;
  constexpr std::size_t most_tree_bytes = std::size_t{256} << 20;
  int depth = 0;
  std::size_t tree_bytes = 0;
  each_json_sign(text, [&](std::size_t at) {
    const char sign = text[at];
    if (sign == '[' || sign == '{') ++depth;
    if (sign == ']' || sign == '}') --depth;
    tree_bytes += tree_bytes_for(sign);
    if (depth > deepest) throw InputError(fmt::format("It is nested over {} deep.", deepest));
    if (tree_bytes > most_tree_bytes) throw InputError("It holds too many values.");
  });
}

/// Columns count characters, as an editor's do; the library's count bytes.
[[noreturn]] void refuse_json_at(std::string_view text, std::size_t at, std::string_view cause) {
  const std::string_view before = text.substr(0, at);
  std::string_view line = before.substr(before.rfind('\n') + 1);
  if (line.starts_with("\uFEFF")) line.remove_prefix(3);
  const auto begins_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  throw InputError(fmt::format("It is not valid JSON at line {}, column {}: {}.",
                               1 + std::ranges::count(before, '\n'),
                               1 + std::ranges::count_if(line, begins_character), cause));
}

/// The library's own cause, without its quotation of the text, which may be any bytes.
std::string library_cause(const nlohmann::json::parse_error& error) {
  std::string_view cause = error.what();
  if (const auto dash = cause.find(" - "); dash != std::string_view::npos) {
    cause.remove_prefix(dash + 3);
  }
  return std::string(cause.substr(0, cause.find("; last read")));
}

/// Puts the slips of people who edit by hand into their words, and leaves the rest to the library.
[[noreturn]] void refuse_syntax(std::string_view text, const nlohmann::json::parse_error& error) {
  if (error.byte > text.size()) throw InputError("It is cut short: its JSON never ends.");
  const std::size_t at = error.byte - 1;
  const std::string cause = library_cause(error);
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  if (cause.ends_with("UTF-8 byte") || byte(at) == 0 || byte(at) >= 0xFE) {
    // A lone é of Latin-1 looks like the start of a sequence, so it shows only at the next byte.
    refuse_json_at(text, at > 0 && byte(at - 1) >= 0xC2 ? at - 1 : at,
                   "the text is not in UTF-8. Save it with that encoding");
  }

  std::size_t previous = 0;
  each_json_sign(text.substr(0, at), [&](std::size_t sign) {
    if (byte(sign) > ' ') previous = sign;
  });
  if (text[previous] == ',' && (text[at] == '}' || text[at] == ']')) {
    refuse_json_at(text, previous, fmt::format("remove this comma before the {}", text[at]));
  }
  constexpr std::array<std::string_view, 6> other_quotes{"“", "”", "„", "‘", "’", "'"};
  for (const std::string_view quote : other_quotes) {
    if (!text.substr(at).starts_with(quote) || cause != "invalid literal") continue;
    refuse_json_at(text, at,
                   fmt::format("type a straight quote, \", in place of the {} {}",
                               quote == "'" ? "single" : "curly", quote));
  }
  if (cause.starts_with("invalid string") && (text[at] == '\n' || text[at] == '\r')) {
    refuse_json_at(text, at,
                   R"(the line ends inside a text. Close it with a straight quote, ", or type \n )"
                   "for a new line");
  }
  if (cause.starts_with("unexpected string literal; expected '") && !cause.ends_with("':'")) {
    refuse_json_at(text, previous, "a comma is missing before this text");
  }
  refuse_json_at(text, at, cause);
}

class SpellingReader : public nlohmann::json::json_sax_t {
 public:
  explicit SpellingReader(JsonSpelling& spelling) : spelling_(spelling) {}

  bool null() override { return end_value(); }
  bool boolean(bool) override { return end_value(); }
  bool number_integer(number_integer_t) override { return end_value(); }
  bool number_unsigned(number_unsigned_t) override { return end_value(); }
  bool string(string_t&) override { return end_value(); }
  bool binary(binary_t&) override { return end_value(); }
  bool start_object(std::size_t) override { return enter(); }
  bool start_array(std::size_t) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }
  bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) override {
    return false;
  }

  bool number_float(number_float_t, const string_t& written) override {
    if (levels_.size() > deepest) return end_value();
    nlohmann::json::json_pointer pointer;
    for (const Container& level : levels_) pointer /= level.place();
    spelling_.decimals[pointer.to_string()] = written;
    return end_value();
  }

  bool key(string_t& name) override {
    levels_.back().key = fmt::format("{:.{}}", name, longest_key);
    if (levels_.back().keys.insert(name).second || levels_.size() > deepest) return true;
    std::string path;
    for (const Container& level : levels_) path += (path.empty() ? "" : ".") + level.place();
    spelling_.repeated_keys.push_back(path);
    return true;
  }

 private:
  // These keep the paths short, of which there is one for each find.
  static constexpr int longest_key = 40;
  static constexpr std::size_t deepest = 4;

  struct Container {
    std::set<std::string> keys;
    std::string key;
    std::size_t values = 0;

    [[nodiscard]] std::string place() const { return keys.empty() ? std::to_string(values) : key; }
  };

  bool enter() {
    levels_.emplace_back();
    return true;
  }
  bool leave() {
    levels_.pop_back();
    return end_value();
  }
  bool end_value() {
    if (!levels_.empty()) ++levels_.back().values;
    return true;
  }

  JsonSpelling& spelling_;
  std::vector<Container> levels_;
};

}  // namespace

nlohmann::json parse_json(std::string_view text) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) throw InputError("It is empty.");
  require_modest_tree(text);
  try {
    return nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/true,
                                 /*ignore_comments=*/true);
  } catch (const nlohmann::json::parse_error& error) {
    refuse_syntax(text, error);
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError("It holds a number that is too large.");
  }
}

JsonSpelling spelling_of(std::string_view text) {
  JsonSpelling spelling;
  SpellingReader reader(spelling);
  nlohmann::json::sax_parse(text, &reader, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return spelling;
}

}  // namespace speedlab
