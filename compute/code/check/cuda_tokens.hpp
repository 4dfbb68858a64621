#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

/// A word, a literal, or one sign.
struct Token {
  std::size_t begin = 0;
  std::string text{};
  int line = 0;
  int directive = 0;  ///< The first line of the # directive that it is in, or 0.

  [[nodiscard]] bool is_word() const;
};

/// Without the comments. Beyond both ends, operator[] gives an empty token.
class Tokens {
 public:
  explicit Tokens(std::string_view code);

  [[nodiscard]] const Token& operator[](std::ptrdiff_t index) const;
  [[nodiscard]] std::ptrdiff_t size() const { return std::ssize(all_); }

  /// Whether these signs follow each other from `index` on, with or without spaces.
  [[nodiscard]] bool spell(std::ptrdiff_t index, std::string_view signs) const;

  /// The bracket that matches the one at `index`, or −1. A `>` looks back for its `<`.
  [[nodiscard]] std::ptrdiff_t partner_of(std::ptrdiff_t index) const;

  /// Where each item begins in the list whose ( is at `index`, and then one past its ).
  [[nodiscard]] std::vector<std::ptrdiff_t> items_of(std::ptrdiff_t index) const;

 private:
  std::vector<Token> all_;
};

}  // namespace speedlab
