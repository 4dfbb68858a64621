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
  const std::string lost_update = "count.store(count.load(relaxed) + 1, relaxed);";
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
                 {tuned_level, "Tuned", "a sieve, which is another algorithm than trial division"},
                 mistake_level("race", "Race", "all threads add to one counter",
                               trial_division_cost),
                 mistake_level("float-sqrt", "Float sqrt", "the last divisor comes from pow()",
                               trial_division_cost),
                 mistake_level("no-sync", "No sync", "the host does not wait for the GPU",
                               trial_division_cost)},
      .variants =
          {serial_variant<textbook_serial>(textbook_level),
           openmp_variant<textbook_openmp>(textbook_level),
           cuda_variant<textbook_cuda>(textbook_level),
           cuda_variant<tuned_cuda>(tuned_level, BlockChoice::own),
           serial_variant<tuned_serial>(tuned_level), openmp_variant<tuned_openmp>(tuned_level),
           with_fault(openmp_variant<race_openmp>("race"), {lost_update, "reduction(+ : count)"}),
           with_fault(cuda_variant<race_cuda>("race"), {"++*count;", "atomicAdd(count, 1);"}),
           with_fault(cuda_variant<float_sqrt_cuda>("float-sqrt"),
                      {"floor(pow(static_cast<double>(candidate), 0.5))",
                       "divisor * divisor <= candidate"}),
           with_fault(cuda_variant<no_sync_cuda>("no-sync"),
                      {"primes.count = *answer;  // Nothing has waited.",
                       "gpu.copy_out(&primes.count, count, 1);"})},
      .make_problem = [](const Input& input,
                         const std::stop_token&) { return std::make_unique<Primes>(input); },
  };
}

}  // namespace speedlab::prime_count
