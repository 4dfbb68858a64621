#include "compute/workloads/definition.hpp"

#include "compute/base/errors.hpp"
#include "compute/workloads/common/count_judge.hpp"

namespace speedlab::amdahl {

/// A task's 500 steps of Knuth's generator add up to one step of another, so the check takes that.
static Judge judge_in_one_step(const Problem& problem) {
  const long long serial = std::stoll(problem.input().options.at("serial"));
  if (serial < 0 || serial > 100) throw InputError("The serial share is a percentage, 0 to 100.");
  std::uint64_t factor = 1;
  std::uint64_t offset = 0;
  for (int step = 0; step < 500; ++step) {
    factor *= 6364136223846793005U;
    offset = offset * 6364136223846793005U + 1442695040888963407U;
  }
  const auto tasks = static_cast<std::uint64_t>(problem.input().size);
  std::uint64_t high = 0;
  for (std::uint64_t task = 0; task < tasks; ++task) high += (factor * task + offset) >> 63;
  return count_judge(problem, static_cast<long long>(high));
}

WorkloadDefinition define() {
  return {
      .workload =
          {.id = "amdahl",
           .title = "Serial share",
           .description = "n equal tasks, some on one thread",
           .answer_title = "Checksum",
           .size = {Shape::line, 500'000, 100'000'000, {10'000, 100'000, 500'000, 5'000'000}},
           .parameters = {value<long long>("first", "0", Cut::first),
                          value<long long>("last", "n", Cut::last),
                          value<long long>("serial", "serial"),
                          buffer<long long>("count", Role::sum, "1")},
           .options = {{"serial", "Serial share", "In percent, 0 to 100", "10", {}}},
           .levels = {{textbook_level, "Textbook", "a serial part, and a parallel loop"}}},
      .make_judge = judge_in_one_step,
      .stop_line_use = StopLineUse::for_long_rows,
  };
}

}  // namespace speedlab::amdahl
