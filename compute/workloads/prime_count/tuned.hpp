#pragma once

#include "compute/base/range.hpp"
#include "compute/workloads/common/count.hpp"

namespace speedlab::prime_count {

/// How many primes lie in 1…n?
struct Primes {
  explicit Primes(const Problem& problem);

  const Index n;
  Count& count;
};

Execution tuned_serial(Primes& primes, Cpu& cpu);
Execution tuned_openmp(Primes& primes, Cpu& cpu);
Execution tuned_cuda(Primes& primes, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::prime_count
