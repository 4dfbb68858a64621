#pragma once

#include "compute/base/range.hpp"
#include "compute/workloads/common/count.hpp"

namespace speedlab::square_search {

/// How many i in [−n, n) have i·i = target?
struct Search {
  explicit Search(const Problem& problem);

  const Index n;
  const std::int64_t target;
  Count& count;
};

void tuned_serial(Search& search, Cpu& cpu);
void tuned_openmp(Search& search, Cpu& cpu);
Execution tuned_cuda(Search& search, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::square_search
