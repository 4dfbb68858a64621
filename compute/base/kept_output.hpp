#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab {

/// The start and the end of what a program prints, however much that is.
class KeptOutput {
 public:
  struct Limits {
    std::size_t start = 0;
    std::size_t end = 0;  ///< Up to twice as much may be kept.
    /// Pieces of the middle that hold one of these are kept too, until the start has doubled.
    std::vector<std::string> marks{};
  };

  explicit KeptOutput(Limits limits) : limits_(std::move(limits)) {}

  void add(std::string_view printed);

  [[nodiscard]] std::string text() const { return start_ + end_; }
  /// Gives the text, and keeps what follows as if it were the start. The count goes on.
  std::string take() { return std::exchange(start_, {}) + std::exchange(end_, {}); }
  /// With those that were left out.
  [[nodiscard]] Index bytes() const { return bytes_; }

 private:
  Limits limits_;
  std::string start_;
  std::string end_;
  Index bytes_ = 0;
};

}  // namespace speedlab
