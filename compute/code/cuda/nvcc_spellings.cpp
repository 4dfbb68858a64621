#include "compute/code/cuda/nvcc_spellings.hpp"

#include <fmt/format.h>

#include <map>
#include "compute/code/check/cuda_tokens.hpp"

namespace speedlab {
namespace {

class Respelling {
 public:
  Respelling(const std::string& code, const std::set<std::string>& classes)
      : code_(code), classes_(classes), tokens_(code) {}

  std::string text() {
    int depth = 0;
    for (std::ptrdiff_t at = 0; at < tokens_.size(); ++at) {
      const std::string& word = tokens_[at].text;
      const Token& before = tokens_[at - 1];
      depth += int{word == "{"} - int{word == "}"};
      if (tokens_.spell(at, "<<<") && before.text != "operator") close_up_launch(at);
      if (word == "alignas" && before.text.starts_with("__")) changes_[at] = "_Alignas";
      if (word == "__shared__" && depth > 0 && before.text != "extern") leave_unconstructed(at);
      const bool begins_declaration =
          at == 0 || before.text == ";" || before.text == "}" || before.directive != 0;
      if (word == "main" && depth == 0 && tokens_[at].directive == 0 && begins_declaration)
        changes_[at] = "int main";
    }
    std::string text;
    std::size_t done = 0;
    for (const auto& [at, changed] : changes_) {
      text += code_.substr(done, tokens_[at].begin - done) + changed;
      done = tokens_[at].begin + tokens_[at].text.size();
    }
    return text + code_.substr(done);
  }

 private:
  void close_up_launch(std::ptrdiff_t open) {
    constexpr std::ptrdiff_t reach = 1000;
    std::ptrdiff_t close = open + 3;
    while (close < open + reach && !tokens_.spell(close, ">>>(")) ++close;
    if (close == open + reach) return;
    for (const std::ptrdiff_t first : {open, close}) {
      changes_[first] = std::string(3, tokens_[first].text.front());
      changes_[first + 1] = changes_[first + 2] = "";
    }
  }

  /// nvcc never runs the constructor. `__shared__ Body all[8];` becomes a reference to bare bytes.
  void leave_unconstructed(std::ptrdiff_t shared) {
    const std::string& type = tokens_[shared + 1].text;
    const std::ptrdiff_t name = shared + 2;
    std::ptrdiff_t end = name + 1;
    while (tokens_.spell(end, "[") && tokens_.partner_of(end) > end)
      end = tokens_.partner_of(end) + 1;
    if (!tokens_[name].is_word() || !tokens_.spell(end, ";") || tokens_[shared - 1].is_word() ||
        !classes_.contains(type)) {
      return;
    }
    const std::string& own = tokens_[name].text;
    changes_[shared] = "typedef";
    changes_[name] = "speedlab_" + own;
    changes_[end] = fmt::format(
        "; auto& {0} = *[] {{ __shared__ _Alignas(speedlab_{0}) char {0}[sizeof(speedlab_{0})]; "
        "return (speedlab_{0}*){0}; }}();",
        own);
  }

  const std::string& code_;
  const std::set<std::string>& classes_;
  Tokens tokens_;
  std::map<std::ptrdiff_t, std::string> changes_;  ///< What stands in place of each token.
};

}  // namespace

std::set<std::string> classes_defined_in(std::string_view code) {
  const Tokens tokens(code);
  std::set<std::string> names;
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    if ((tokens[at].text == "struct" || tokens[at].text == "class") &&
        (tokens.spell(at + 2, "{") || tokens.spell(at + 2, ":")))
      names.insert(tokens[at + 1].text);
  }
  return names;
}

std::string respelt_for_clang(const std::string& code, const std::set<std::string>& classes) {
  return Respelling(code, classes).text();
}

}  // namespace speedlab
