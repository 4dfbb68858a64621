// A sieve divides no candidate: it crosses off the multiples of each prime up to √n, and counts
// what is left. residue_classes.hpp skips four numbers in five, and segment_sieve.hpp keeps the
// rest in the cache.
#include <memory>

#include "compute/workloads/prime_count/segment_sieve.hpp"
#include "compute/workloads/prime_count/tuned.hpp"

namespace speedlab::prime_count {

Execution tuned_serial(Primes& primes, Cpu& cpu) {
  const SieveLayout layout(primes.n, cpu.caches());
  const auto sieve = std::make_shared<SegmentSieve>(primes.n, layout);

  return [=, &primes, &cpu] {
    const ResidueClasses classes(primes.n);
    const Pieces pieces = layout.split(classes, cpu);
    Count count = classes.primes_below();

    for (int index = 0; index < pieces.count(); ++index) {
      count += sieve->count_primes(classes, pieces[index]);
    }
    primes.count = count;
  };
}

}  // namespace speedlab::prime_count
