#include "compute/code/check/simd_lanes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/worker/messages.hpp"

namespace speedlab {
namespace {

bool is_only_for_simd(const std::string& clause) {
  constexpr std::array<std::string_view, 6> clauses{"aligned",     "safelen", "simdlen",
                                                    "nontemporal", "order",   "if"};
  return std::ranges::count(clauses, clause) > 0;
}

/// Whether it changed anything. It works from the end, so that the tokens' places stay true.
bool thread_lanes_in(std::string& code) {
  const Tokens tokens(code);
  bool has_changed = false;
  for (std::ptrdiff_t at = tokens.size() - 1; at >= 0; --at) {
    const int directive = tokens[at].directive;
    if (directive == 0 || tokens[at].text != "simd" || tokens[at - 1].text != "omp") continue;
    for (std::ptrdiff_t next = at + 1; tokens[next].directive == directive; ++next) {
      const std::ptrdiff_t close = tokens.spell(next + 1, "(") ? tokens.partner_of(next + 1) : -1;
      if (close < 0) continue;
      for (std::ptrdiff_t part = next; part <= close && is_only_for_simd(tokens[next].text); ++part)
        code.replace(tokens[part].begin, tokens[part].text.size(), tokens[part].text.size(), ' ');
      next = close;
    }
    code.replace(
        tokens[at].begin, tokens[at].text.size(),
        fmt::format("parallel for schedule(static, 1) num_threads({})", worker::lanes_as_threads));
    has_changed = true;
  }
  return has_changed;
}

}  // namespace

std::optional<CodeFile> with_lanes_as_threads(CodeFile file) {
  bool has_lanes = thread_lanes_in(file.source);
  for (auto& [path, text] : file.headers) has_lanes = thread_lanes_in(text) || has_lanes;
  return has_lanes ? std::optional(std::move(file)) : std::nullopt;
}

}  // namespace speedlab
