#pragma once

#include <functional>

#include "compute/backends/workload_code.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/time.hpp"
#include "compute/code/call.hpp"
#include "compute/model/lab.hpp"

namespace speedlab {

/// The students' copy of a lab has answers only for some inputs.
class NoStoredAnswer : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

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
  /// What its own processes have used so far, if it has any.
  std::function<Seconds()> cpu_time = [] { return Seconds{}; };
  /// A lab's own, in place of the comparison with what `solve` wrote.
  std::function<Judgement(const Slots& got, const Slots& wanted)> judge = nullptr;
  std::vector<LabCase> cases{};     ///< A teacher's, with the hidden ones last.
  bool has_stored_answers = false;  ///< `fill` and `solve` then throw NoStoredAnswer for others.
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
