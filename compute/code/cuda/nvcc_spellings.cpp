#include "compute/code/cuda/nvcc_spellings.hpp"

#include "compute/code/check/cuda_tokens.hpp"

namespace speedlab {

std::string respelt_for_clang(std::string code) {
  constexpr std::ptrdiff_t reach = 1000;
  const Tokens tokens(code);
  const auto close_up = [&](std::ptrdiff_t first) {
    const std::size_t begin = tokens[first].begin;
    const std::size_t length = tokens[first + 2].begin + 1 - begin;
    std::string signs = code.substr(begin, length);
    const char sign = signs.front();
    std::erase(signs, sign);
    if (signs.size() + 3 == length) code.replace(begin, length, std::string(3, sign) + signs);
  };
  for (std::ptrdiff_t open = 0; open < tokens.size(); ++open) {
    if (!tokens.spell(open, "<<<") || tokens[open - 1].text == "operator") continue;
    std::ptrdiff_t close = open + 3;
    while (close < open + reach && !tokens.spell(close, ">>>(")) ++close;
    if (close == open + reach) continue;
    close_up(open);
    close_up(close);
    open = close;
  }
  for (std::ptrdiff_t at = tokens.size() - 1; at > 0; --at) {
    if (tokens[at].text == "alignas" && tokens[at - 1].text.starts_with("__"))
      code.replace(tokens[at].begin, tokens[at].text.size(), "_Alignas");
  }
  return code;
}

}  // namespace speedlab
