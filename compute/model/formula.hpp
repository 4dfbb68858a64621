#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compute/model/input.hpp"

namespace speedlab {

/// A number that follows the input, kept as data so that a report can hold it. It is a product with
/// an optional whole number added: "3*n*n", "-n", "n+1", "target". The name n is the size, and any
/// other an option that takes an integer. A floating-point value may end in "/n".
class Formula {
 public:
  /// Throws InputError.
  explicit Formula(std::string_view text);

  [[nodiscard]] double at(const Input& input) const;
  /// Exact in all 64 bits, for a formula whose numbers are whole.
  [[nodiscard]] Index whole_at(const Input& input) const;

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] bool is_over_size() const { return is_over_size_; }
  /// What the constructor takes, or else C++, if the size and the options get other names.
  [[nodiscard]] std::string text(std::string_view size = "n",
                                 std::string_view before_option = "") const;

  bool operator==(const Formula&) const = default;

 private:
  double factor_ = 1;
  std::vector<std::string> names_;
  bool is_over_size_ = false;
  Index offset_ = 0;
};

}  // namespace speedlab
