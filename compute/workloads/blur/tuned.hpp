#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::blur {

struct Photo {
  explicit Photo(const Problem& problem);

  const Index n;
  const unsigned char* const in;
  unsigned char* const out;
};

void tuned_serial(Photo& photo, Cpu& cpu);
void tuned_openmp(Photo& photo, Cpu& cpu);
Execution tuned_cuda(Photo& photo, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::blur
