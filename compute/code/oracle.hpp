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
};

inline Oracle oracle_of(const WorkloadCode& built_in) {
  const PlainFunction* solve = built_in.find_code(textbook_level, Backend::serial)->plain;
  return {&built_in, [solve](const Slots& slots) { call_here(*solve, slots); }};
}

}  // namespace speedlab
