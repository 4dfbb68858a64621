// A mistake: all threads add to one counter, with no reduction. Adding is three steps: load, add,
// store. When two threads load the same value, both store the same sum, and one prime is lost.
// A plain ++count would be undefined behaviour in C++, so the load and the store are spelled out.
#include <atomic>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"
#include "compute/workloads/prime_count/trial_division.hpp"

namespace speedlab::prime_count {

void race_openmp(Primes& primes, Cpu& cpu) {
  constexpr auto relaxed = std::memory_order_relaxed;
  const Pieces pieces = cpu.split(primes.n + 1);
  std::atomic<Count> count = 0;
#pragma omp parallel for num_threads(cpu.threads()) schedule(static)
  for (int index = 0; index < pieces.count(); ++index) {
    Piece piece = pieces[index];
    for (Index candidate = piece.begin; candidate < piece.end && piece.go_on(); ++candidate) {
      if (survives_trial_division(candidate)) count.store(count.load(relaxed) + 1, relaxed);
    }
  }
  primes.count = count;
}

}  // namespace speedlab::prime_count
