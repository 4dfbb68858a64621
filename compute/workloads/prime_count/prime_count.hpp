#pragma once

#include "compute/model/workload.hpp"
#include "compute/workloads/common/count_problem.hpp"

namespace speedlab::prime_count {

/// How many primes lie in 1…n?
struct Primes : CountProblem {
  explicit Primes(const Input& input);

  const Index n;
};

void textbook_serial(Primes& primes, Cpu& cpu);
void textbook_openmp(Primes& primes, Cpu& cpu);
Execution textbook_cuda(Primes& primes, Gpu& gpu);
Execution tuned_cuda(Primes& primes, Gpu& gpu);

Execution tuned_serial(Primes& primes, Cpu& cpu);
Execution tuned_openmp(Primes& primes, Cpu& cpu);

// Mistakes.
void race_openmp(Primes& primes, Cpu& cpu);
Execution race_cuda(Primes& primes, Gpu& gpu);
Execution float_sqrt_cuda(Primes& primes, Gpu& gpu);
Execution no_sync_cuda(Primes& primes, Gpu& gpu);

Workload workload();

}  // namespace speedlab::prime_count
