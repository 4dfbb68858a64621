#include "compute/workloads/definition.hpp"

#include "compute/base/errors.hpp"
#include "compute/workloads/common/judging.hpp"
#include "compute/workloads/prefix_sum/tuned.hpp"

namespace speedlab::prefix_sum {

/// Two neighbouring sums differ by a value. Only a wrong output is scanned, to count its faults.
static Judgement check_differences(const Series& series, const std::stop_token& cancel) {
  std::atomic<bool> is_right = series.sums[0] == series.values[0];
  check_in_parallel(series.n - 1, 1, cancel, [&](Range stretch) {
    unsigned faults = 0;
    for (Index i = stretch.begin; i < stretch.end; ++i)
      faults |= series.sums[i + 1] - series.sums[i] - series.values[i + 1];
    if (faults != 0) is_right = false;
  });
  WrongCells wrong("sums", 0);
  unsigned wanted = 0;
  for (Index i = 0; !is_right && i < series.n && !cancel.stop_requested(); ++i) {
    wanted += series.values[i];
    if (series.sums[i] != wanted) wrong.add(i, series.sums[i], wanted);
  }
  throw_if_cancelled(cancel);
  return wrong.judgement(std::to_string(series.sums[series.n - 1]), std::to_string(wanted));
}

Series::Series(const Problem& problem)
    : n(problem.input().size),
      values(problem.in<unsigned>("values")),
      sums(problem.out<unsigned>("sums")) {}

WorkloadDefinition define() {
  const Effort effort{Formula("n"), Formula("8*n")};
  return {
      .workload =
          {.id = "prefix-sum",
           .title = "Prefix sum",
           .description = "The running totals of n values",
           .answer_title = "Last sum",
           .size = {Shape::line, 1 << 24, Index{1} << 32, {1000, 1 << 20, 1 << 24, 1 << 28}},
           .parameters = {buffer<unsigned>("values", Role::in, "n"),
                          buffer<unsigned>("sums", Role::out, "n"), value<long long>("n", "n")},
           .levels = {{textbook_level, "Textbook",
                       "one loop, two passes with OpenMP, Hillis–Steele on the GPU", effort},
                      {"blelloch", "Blelloch", "up a tree and down again", effort},
                      tuned_with_pinning("one pass through memory", effort),
                      mistake_level("in-place", "In place", "each step reads what it writes")}},
      .fill = "fill.cpp",
      .make_judge =
          [](const Problem& problem) {
            return std::bind_front(check_differences, Series(problem));
          },
      .bugs = {{"in_place_cuda.cu", {"line[t] += line[t - step];", "line[t] += before;"}}},
      .opencl_hosts = {{textbook_level, launch_scans}, {"blelloch", launch_scans}},
  };
}

}  // namespace speedlab::prefix_sum
