#pragma once

#include <compare>
#include <map>
#include <stop_token>
#include <string>

#include "compute/model/excerpt.hpp"

namespace speedlab {

/// Option values by name, each in its canonical spelling.
using Options = std::map<std::string, std::string>;

/// All that decides what a problem's answer is.
struct Input {
  Index size = 0;
  Options options;

  // A member, here and elsewhere: nvcc before 12.9 refuses the same as a friend.
  std::strong_ordering operator<=>(const Input&) const = default;
};

struct Verdict {
  bool correct = false;
  std::string answer;
  std::string expected;
  std::string detail;  ///< Where a wrong output first goes wrong, if that can be said.
};

/// Fills every output before a run, so that output which is never written fails its check.
inline constexpr int poison_byte = 0xA5;

/// A workload's input, room for its output, and a check that shares no code with any variant.
class Problem {
 public:
  Problem() = default;
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  // Both throw Interrupted soon after a cancel.
  virtual void poison(const std::stop_token& cancel) = 0;
  virtual Verdict check(const std::stop_token& cancel) = 0;

  /// Whether every sample is checked, or only the last.
  [[nodiscard]] virtual bool is_quick_to_check() const = 0;

  /// Parts of the input and of the output that was checked last, if they are tables of numbers.
  [[nodiscard]] virtual std::vector<Excerpt> excerpts() const { return {}; }
};

}  // namespace speedlab
