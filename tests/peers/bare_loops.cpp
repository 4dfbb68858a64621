// Shows that the textbook variants are an honest baseline: as fast as the same loops on their own.
#include "compute/workloads/prime_count/prime_count.hpp"
#include "tests/peers/contest.hpp"
#include "tests/peers/plain_loops.hpp"

namespace speedlab::peers {
namespace {

void plain_primes(prime_count::Primes& primes, Cpu& cpu) {
  const auto n = static_cast<unsigned>(primes.n);
  Count count = 0;
#pragma omp parallel for num_threads(cpu.threads()) schedule(static) reduction(+ : count)
  for (unsigned candidate = 2; candidate <= n; ++candidate) {
    unsigned divisor = 2;
    while (divisor * divisor <= candidate && candidate % divisor != 0) ++divisor;
    if (divisor * divisor > candidate) ++count;
  }
  primes.count = count;
}

void plain_multiply(Matrices& m, Cpu& cpu) {
  const Index n = m.n;
#pragma omp parallel for num_threads(cpu.threads()) schedule(static)
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      Cell sum = 0;
      for (Index k = 0; k < n; ++k) sum += m.a[i * n + k] * m.b[k * n + j];
      m.c[i * n + j] = sum;
    }
  }
}

}  // namespace

void add_bare_loops(std::vector<Contest>& contests) {
  const Options course{{"data", "course"}};
  const char* name = "bare loop";
  add_cpu_contests<plain_search>(contests, "square-search", {1'000'000'000, {{"target", "20"}}},
                                 textbook_level, name);
  add_cpu_contests<plain_primes>(contests, "prime-count", {10'000'000, {}}, textbook_level, name);
  add_cpu_contests<plain_add>(contests, "matrix-add", {4096, course}, textbook_level, name);
  add_cpu_contests<plain_multiply>(contests, "matrix-multiply", {1000, course}, textbook_level,
                                   name);
}

}  // namespace speedlab::peers
