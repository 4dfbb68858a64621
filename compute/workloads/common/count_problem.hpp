#pragma once

#include <cstring>
#include <string>

#include "compute/backends/problem.hpp"

namespace speedlab {

/// A count, in the type that CUDA's 64-bit atomicAdd takes.
using Count = unsigned long long;

/// A problem whose answer is one number, known beforehand by other means.
class CountProblem : public Problem {
 public:
  explicit CountProblem(Count expected) : expected_(expected) {}

  void poison(const std::stop_token& /*cancel*/) override {
    std::memset(&count, poison_byte, sizeof count);
  }

  Verdict check(const std::stop_token& /*cancel*/) override {
    Count poisoned = 0;
    std::memset(&poisoned, poison_byte, sizeof poisoned);
    return {count == expected_, std::to_string(count), std::to_string(expected_),
            count == poisoned ? "The count was never written." : ""};
  }

  [[nodiscard]] bool is_quick_to_check() const override { return true; }

  Count count = 0;  ///< The output.

 private:
  Count expected_;
};

}  // namespace speedlab
