#include "compute/workloads/prime_count/prime_count.hpp"

#include <primecount.hpp>

#include <cmath>

namespace speedlab::prime_count {
namespace {

/// The check: primecount, which uses a combinatorial formula and visits no candidates.
Count known_count(Index n) {
  primecount::set_num_threads(1);  // Its OpenMP threads would spin beside the first measurement.
  return static_cast<Count>(primecount::pi(n));
}

/// Primes cost the most: there are about x / ln x of them up to x, with √x divisions each.
double trial_division_cost(double x) { return x * std::sqrt(x) / std::log(x + 3); }

}  // namespace

Primes::Primes(const Input& input) : CountProblem(known_count(input.size)), n(input.size) {}

Workload workload() {
  return {
      .id = "prime-count",
      .title = "Prime count",
      .description = "How many primes lie in 1…n?",
      .answer_title = "Primes",
      .size = {Shape::line,
               10'000'000,
               10'000'000'000'000,
               {1'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000, 10'000'000'000}},
      .options = {{"schedule",
                   "Schedule",
                   "For textbook OpenMP: static, dynamic or guided",
                   "static",
                   {"static", "dynamic", "guided"},
                   {{textbook_level, Backend::openmp}}}},
      .levels = {{textbook_level, "Textbook", "trial division", nullptr, trial_division_cost},
                 {tuned_level, "Tuned", "a sieve, which is another algorithm than trial division"}},
      .variants = {serial_variant<textbook_serial>(textbook_level),
                   openmp_variant<textbook_openmp>(textbook_level),
                   cuda_variant<textbook_cuda>(textbook_level),
                   cuda_variant<tuned_cuda>(tuned_level, BlockChoice::own),
                   serial_variant<tuned_serial>(tuned_level),
                   openmp_variant<tuned_openmp>(tuned_level)},
      .make_problem = [](const Input& input,
                         const std::stop_token&) { return std::make_unique<Primes>(input); },
  };
}

}  // namespace speedlab::prime_count
