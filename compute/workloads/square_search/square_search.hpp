#pragma once

#include <cstdint>

#include "compute/model/workload.hpp"
#include "compute/workloads/common/count_problem.hpp"

namespace speedlab::square_search {

/// How many i in [−n, n) have i·i = target?
struct Search : CountProblem {
  explicit Search(const Input& input);

  const Index n;
  const std::int64_t target;
};

void textbook_serial(Search& search, Cpu& cpu);
void textbook_openmp(Search& search, Cpu& cpu);
Execution textbook_cuda(Search& search, Gpu& gpu);
void tuned_serial(Search& search, Cpu& cpu);
void tuned_openmp(Search& search, Cpu& cpu);
Execution tuned_cuda(Search& search, Gpu& gpu);

// Mistakes.
void overflow_serial(Search& search, Cpu& cpu);
void overflow_openmp(Search& search, Cpu& cpu);
Execution overflow_cuda(Search& search, Gpu& gpu);

Workload workload();

}  // namespace speedlab::square_search
