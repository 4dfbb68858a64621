#include "compute/formats/code_symbols.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "compute/formats/code_text.hpp"
#include "compute/formats/code_words.hpp"

namespace speedlab {
namespace {

using CodeWords = std::span<const std::string_view>;

bool has_word(CodeWords words, std::string_view word) {
  return std::ranges::count(words, word) > 0;
}

/// The place of the bracket that closes the one at `open`, or the end.
std::size_t closing_of(CodeWords words, std::size_t open) {
  const std::string_view pairs = "(){}[]<>";
  const std::string_view closer = pairs.substr(pairs.find(words[open]) + 1, 1);
  int depth = 0;
  for (std::size_t at = open; at < words.size(); ++at) {
    if (words[at] == words[open]) ++depth;
    if (words[at] == closer && --depth == 0) return at;
  }
  return words.size();
}

int parameter_count(CodeWords list) {
  if (list.empty() || (list.size() == 1 && list.front() == "void")) return 0;
  int count = 1;
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (list[at] == ",") ++count;
    if (list[at] == "(" || list[at] == "<" || list[at] == "{") at = closing_of(list, at);
  }
  return count;
}

/// Whether the bracket at `open` is an attribute's or a macro's, with the declaration still to
/// come.
bool is_attribute(CodeWords head, std::size_t open) {
  const std::string_view word = head[open - 1];
  if (word.starts_with("__") || word == "alignas" || word == "decltype" || word == "_Pragma")
    return true;
  const std::size_t next = closing_of(head, open) + 1;
  const bool is_in_capitals =
      std::ranges::none_of(word, [](unsigned char letter) { return std::islower(letter) != 0; });
  return is_in_capitals && next < head.size() && is_name(head[next]) &&
         has_word(head.subspan(next), "(");
}

}  // namespace

/// Walks through a file one declaration at a time, and steps over the bodies of functions.
class Symbols::Reader {
 public:
  explicit Reader(Symbols& symbols) : symbols_(symbols) {}

  void read(CodeWords words) {
    for (std::size_t begin = 0, at = 0; at < words.size(); ++at) {
      const std::string_view word = words[at];
      if (word == "(") at = closing_of(words, at);
      if (word != ";" && word != "{" && word != "}") continue;
      const CodeWords head = words.subspan(begin, at - begin);
      if (word == "}") {
        if (scopes_.size() > 1) scopes_.pop_back();
      } else if (word == ";") {
        declare(head, false);
      } else if (!opens_scope(head)) {
        declare(head, true);
        at = closing_of(words, at);
      }
      begin = at + 1;
    }
  }

 private:
  struct Scope {
    std::string name{};
    bool is_class = false;
    bool is_private_to_file = false;
  };

  /// The place of the bracket that opens a function's parameters, or the end.
  static std::size_t parameters_in(CodeWords head) {
    for (std::size_t at = 1; at < head.size(); ++at) {
      if (head[at] == "operator") return std::ranges::find(head.subspan(at), "(") - head.begin();
      if (head[at] == "=") break;
      if (head[at] == "(" && !is_attribute(head, at)) return at;
      if (head[at] == "(" || head[at] == "<" || head[at] == "[") at = closing_of(head, at);
    }
    return head.size();
  }

  bool opens_scope(CodeWords head) {
    Scope scope = scopes_.back();
    if (has_word(head, "namespace")) {
      if (head.back() == "namespace") scope.is_private_to_file = true;
      if (head.back() != "namespace") scope.name = head.back();
    } else if (head.empty() || head.back() != "extern") {
      const auto is_key = [](auto word) {
        return word == "class" || word == "struct" || word == "union";
      };
      const auto key = std::ranges::find_if(head.rbegin(), head.rend(), is_key);
      if (key == head.rend() || parameters_in(head) < head.size() || has_word(head, "="))
        return false;
      scope.name = key.base() == head.end() ? "" : *key.base();
      scope.is_class = true;
    }
    scopes_.push_back(scope);
    return true;
  }

  void declare(CodeWords head, bool has_body) {
    if (has_word(head, "using") || has_word(head, "typedef") || has_word(head, "enum")) return;
    const std::size_t open = parameters_in(head);
    if (open == head.size()) {
      declare_variables(head, has_body);
      return;
    }
    const std::size_t close = closing_of(head, open);
    const auto at_operator = std::ranges::find(head.first(open), "operator") - head.begin();
    const bool is_defaulted_or_pure = has_word(head.subspan(close), "=");
    add(head, std::min<std::size_t>(at_operator, open - 1),
        parameter_count(head.subspan(open + 1, close - open - 1)),
        has_body || is_defaulted_or_pure);
  }

  void declare_variables(CodeWords head, bool has_value) {
    const bool is_member = scopes_.back().is_class;
    if (is_member && !has_word(head, "static")) return;
    const bool is_definition =
        has_value || has_word(head, "=") || !(is_member || has_word(head, "extern"));
    bool awaits_name = true;
    for (std::size_t at = 1; at <= head.size(); ++at) {
      const std::string_view word = at < head.size() ? head[at] : ",";
      if (awaits_name && (word == "," || word == "=" || word == "[")) {
        if (at > 1) add(head, at - 1, 0, is_definition);
        awaits_name = false;
      }
      if (word == ",") awaits_name = true;
      if (word == "(" || word == "<" || word == "[") at = closing_of(head, at);
    }
  }

  void add(CodeWords head, std::size_t at, int parameters, bool is_definition) {
    if (!is_name(head[at])) return;
    const Scope& scope = scopes_.back();
    Symbol symbol{scope.name, std::string(head[at]), parameters};
    if (at > 0 && head[at - 1] == "~") --at;
    if (at > 1 && head[at - 1] == "::") symbol.scope = head[at - 2];
    if (!is_definition) {
      // An operator's uses do not name it, so it always counts as used.
      symbols_.uses_[symbol.name] -= symbol.name == "operator" ? 0 : 1;
      symbols_.declared_.insert(symbol);
      return;
    }
    symbols_.defined_.insert(symbol);
    if (!scope.is_class && !scope.is_private_to_file && !has_word(head.first(at), "static"))
      symbols_.exported_.insert(symbol.full_name());
  }

  Symbols& symbols_;
  std::vector<Scope> scopes_{Scope{}};
};

void Symbols::read(const std::string& code) {
  const std::string bare = without_comments(code);
  for (const std::string_view word : words_of(bare, Directives::kept)) {
    if (is_name(word)) ++uses_[std::string(word)];
  }
  Reader(*this).read(words_of(bare, Directives::skipped));
}

bool Symbols::defines(const std::string& function) const {
  const auto is_it = [&](const Symbol& symbol) { return symbol.full_name() == function; };
  return std::ranges::any_of(defined_, is_it);
}

std::set<std::string> Symbols::missing() const {
  std::set<std::string> names;
  for (const Symbol& symbol : declared_) {
    if (!defined_.contains(symbol) && uses_.at(symbol.name) > 0) names.insert(symbol.full_name());
  }
  return names;
}

bool Symbols::provides_any(const std::set<std::string>& names) const {
  return std::ranges::any_of(names, [&](const auto& name) { return exported_.contains(name); });
}

}  // namespace speedlab
