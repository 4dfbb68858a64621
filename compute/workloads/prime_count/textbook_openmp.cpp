// Trial division on several threads. The static schedule gives each thread one stretch of numbers,
// but large numbers take more divisions: the last thread works longest, while the others wait.
// The dynamic and guided schedules hand out pieces as threads become free, which evens that out.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"

namespace speedlab::prime_count {

template <class Number>
static bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

static bool is_prime(Index candidate) {
  if (candidate > INT32_MAX) return !has_divisor(candidate);
  return candidate >= 2 && !has_divisor(static_cast<unsigned>(candidate));  // Divides faster.
}

static omp_sched_t schedule_named(const std::string& name) {
  if (name == "dynamic") return omp_sched_dynamic;
  return name == "guided" ? omp_sched_guided : omp_sched_static;
}

void textbook_openmp(Primes& primes, Cpu& cpu) {
  omp_set_schedule(schedule_named(cpu.option("schedule")), 0);
  const Pieces pieces = cpu.split(primes.n + 1);
  Count count = 0;

#pragma omp parallel for num_threads(cpu.threads()) schedule(runtime) reduction(+ : count)
  for (int index = 0; index < pieces.count(); ++index) {
    Piece piece = pieces[index];
    for (Index candidate = piece.begin; candidate < piece.end && piece.go_on(); ++candidate) {
      if (is_prime(candidate)) ++count;
    }
  }
  primes.count = count;
}

}  // namespace speedlab::prime_count
