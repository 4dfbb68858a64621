#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compute/model/input.hpp"

namespace speedlab {

/// A number that follows the input, kept as text so that a report can hold it: "3*n*n", "(n+2)/2",
/// "2^k", "min(rows, 8)". One name is the size, and any other is an option.
class Formula {
 public:
  /// Throws InputError.
  explicit Formula(std::string_view text, std::string_view size_name = "n");

  [[nodiscard]] double at(const Input& input) const;
  /// Rounded down. It is exact up to 2⁵³, and in all 64 bits for a name alone.
  [[nodiscard]] Index whole_at(const Input& input) const;

  /// In their order, and as often as they occur.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// For a length such as "rows*(columns+2)" or "rows*columns*3", all but its first factor.
  /// It is 0 for one that is no product of two names.
  [[nodiscard]] Index row_length_at(const Input& input) const;

  /// What the constructor takes.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// With other names for the size and the options. For a product, that is C++.
  [[nodiscard]] std::string renamed(std::string_view size, std::string_view before_option) const;

  bool operator==(const Formula&) const = default;

 private:
  std::string text_;  ///< Without spaces.
  std::string size_name_;
  std::vector<std::string> names_;
};

}  // namespace speedlab
