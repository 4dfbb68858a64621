// primesieve, with the sieve size that it picks for this CPU.
#include <primesieve.hpp>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/prime_count/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {

static void count_with_primesieve(prime_count::Primes& primes, Cpu& cpu) {
  primesieve::set_num_threads(cpu.threads());
  primes.count = primesieve::count_primes(0, primes.n);
}

void add_primesieve(std::vector<Contest>& contests) {
  add_cpu_contests(contests, "prime-count", {10'000'000'000, {}},

                   "primesieve " + primesieve::primesieve_version(), count_with_primesieve,
                   count_with_primesieve);
}

}  // namespace speedlab::peers
