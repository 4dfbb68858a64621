// Each thread sieves segments of its own, in its own core's caches, and shares only the list of
// sieving primes. The dynamic schedule lets fast cores take more segments than slow or busy ones.
#include <memory>
#include <vector>

#include "compute/workloads/prime_count/segment_sieve.hpp"
#include "compute/workloads/prime_count/tuned.hpp"

namespace speedlab::prime_count {

/// Threads finish within about 2% of each other, and still most segments follow a thread's last.
constexpr int turns_per_thread = 32;

Execution tuned_openmp(Primes& primes, Cpu& cpu) {
  const SieveLayout layout(primes.n, cpu.caches());
  const auto sieves = std::make_shared<std::vector<SegmentSieve>>();
  for (int thread = 0; thread < cpu.threads(); ++thread) sieves->emplace_back(primes.n, layout);

  return [=, &primes, &cpu] {
    const ResidueClasses classes(primes.n);
    const Pieces pieces = layout.split(classes, cpu);
    const int turn = 1 + pieces.count() / (cpu.threads() * turns_per_thread);
    Count count = classes.primes_below();

#pragma omp parallel for num_threads(cpu.threads()) schedule(dynamic, turn) reduction(+ : count)
    for (int index = 0; index < pieces.count(); ++index) {
      count += (*sieves)[omp_get_thread_num()].count_primes(classes, pieces[index]);
    }
    primes.count = count;
  };
}

}  // namespace speedlab::prime_count
