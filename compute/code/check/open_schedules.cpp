#include "compute/code/check/open_schedules.hpp"

#include <algorithm>
#include <array>

#include "compute/code/check/cuda_tokens.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// Whether every clause from `at` to the directive's end means the same under any schedule.
/// `firstprivate` does not, since a turn may go on from the value that the one before it left.
bool suits_any_schedule(const Tokens& tokens, std::ptrdiff_t at, int directive) {
  constexpr std::array<std::string_view, 7> clauses{"private",   "lastprivate", "shared", "default",
                                                    "reduction", "num_threads", "if"};
  for (; tokens[at].directive == directive; ++at) {
    if (tokens.spell(at, ",")) continue;
    const std::string& first_word = tokens[at + 2].text;
    if (std::ranges::count(clauses, tokens[at].text) == 0 || !tokens.spell(at + 1, "(") ||
        first_word == "inscan" || first_word == "firstprivate") {
      return false;
    }
    at = tokens.partner_of(at + 1);
    if (at < 0) return false;
  }
  return true;
}

bool mentions_any(const CodeFile& file, std::initializer_list<std::string_view> words) {
  const std::string code = without_comments(whole_code(file));
  return std::ranges::any_of(
      words, [&](std::string_view word) { return code.find(word) != std::string::npos; });
}

}  // namespace

bool tells_threads_apart(const CodeFile& file) {
  return mentions_any(file, {"_thread_num", "threadprivate", "thread_local", "_Thread_local",
                             "__thread", "pthread_self", "this_thread"});
}

bool nests_teams(const CodeFile& file) {
  return mentions_any(file, {"omp_set_nested", "omp_set_max_active_levels"});
}

std::string with_open_schedules(std::string code) {
  const Tokens tokens(code);
  // It works from the end, so that the tokens' places stay true.
  for (std::ptrdiff_t at = tokens.size() - 1; at >= 0; --at) {
    const Token& word = tokens[at];
    if (word.directive != 0 && word.text == "for" && tokens[at - 1].text == "parallel" &&
        tokens[at - 2].text == "omp" && suits_any_schedule(tokens, at + 1, word.directive)) {
      code.insert(word.begin + word.text.size(), " schedule(runtime)");
    }
  }
  return code;
}

}  // namespace speedlab
