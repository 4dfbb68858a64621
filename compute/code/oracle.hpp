#pragma once

#include <functional>

#include "compute/backends/workload_code.hpp"
#include "compute/code/call.hpp"

namespace speedlab {

/// A workload, with what it takes to judge a stranger's solution on any input.
struct Oracle {
  const WorkloadCode* workload = nullptr;
  /// Writes the right outputs for the inputs. It is slow, and for small calls.
  std::function<void(const Slots&)> solve = nullptr;
  /// Writes inputs where they have a structure, and so cannot be random, or change item by item.
  std::function<void(const Slots&, std::uint32_t seed)> fill = nullptr;
  double tolerance = 0;
  Index smallest = 1;
  std::string identity{};  ///< Changes when its cases or its answers do.
  /// What its own process has used so far, if it has one.
  std::function<Seconds()> cpu_time = [] { return Seconds{}; };
};

/// `wide` is as for fill_randomly().
inline void fill_case(const Oracle& oracle, const Slots& slots, std::uint32_t seed, bool wide,
                      const std::stop_token& cancel) {
  oracle.fill ? oracle.fill(slots, seed) : fill_randomly(slots, seed, wide, cancel);
}

inline Oracle oracle_of(const WorkloadCode& built_in) {
  const PlainFunction* solve = built_in.find_code(textbook_level, Backend::serial)->plain;
  return {.workload = &built_in,
          .solve = [solve](const Slots& slots) { call_here(*solve, slots); },
          .identity = built_in.id};
}

}  // namespace speedlab
