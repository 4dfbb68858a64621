#include "compute/workloads/definition.hpp"

#include <primecount.hpp>

#include <cmath>

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/common/count_judge.hpp"
#include "compute/workloads/prime_count/tuned.hpp"

namespace speedlab::prime_count {

/// The primecount library uses a combinatorial formula, and visits no candidates.
static Judge judge_by_primecount(const Problem& problem) {
  primecount::set_num_threads(1);  // Its OpenMP threads would spin beside the first measurement.
  return count_judge(problem, primecount::pi(problem.input().size));
}

/// Primes cost the most: there are about x / ln x of them up to x, with √x divisions each.
static double trial_division_cost(double x) { return x * std::sqrt(x) / std::log(x + 3); }

Primes::Primes(const Problem& problem) : n(problem.input().size), count(count_in(problem)) {}

WorkloadDefinition define() {
  return {
      .workload = {.id = "prime-count",
                   .title = "Prime count",
                   .description = "How many primes lie in 1…n?",
                   .answer_title = "Primes",
                   .size = {Shape::line,
                            10'000'000,
                            10'000'000'000'000,
                            {1'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000,
                             10'000'000'000}},
                   .parameters = {value<long long>("first", "1", Cut::first),
                                  value<long long>("last", "n+1", Cut::last),
                                  buffer<long long>("count", Role::sum, "1")},
                   .options = {{"schedule",
                                "Schedule",
                                "How textbook OpenMP shares out work",
                                "static",
                                {"static", "dynamic", "guided"},
                                {{textbook_level, Backend::openmp}}}},
                   .levels = {{textbook_level, "Textbook", "trial division"},
                              {"sync", "Sync", "the host waits for the GPU"},
                              {"workers", "Workers", "a master rank deals out work on demand"},
                              {tuned_level, "Tuned",
                               "a sieve, which is another algorithm than trial division"},
                              mistake_level("race", "Race", "all threads add to one counter"),
                              mistake_level("float-sqrt", "Float sqrt",
                                            "the last divisor comes from pow()"),
                              mistake_level("no-sync", "No sync",
                                            "the host does not wait for the GPU")}},
      .make_judge = judge_by_primecount,
      .plain_cost = trial_division_cost,
      .bugs = {{"race_openmp.cpp", {"++found;", "reduction(+ : found)"}},
               {"race_cuda.cu",
                {"++*count;", "atomicAdd(reinterpret_cast<unsigned long long*>(count), 1);"}},
               {"float_sqrt_cuda.cu",
                {"floor(pow(static_cast<double>(candidate), 0.5))",
                 "divisor * divisor <= candidate"}},
               {"no_sync_cuda.cu",
                {"test<<<blocks, block, 0, stream>>>", "cudaStreamSynchronize(stream);", "sync"}},
               {"race_opencl.cl", {"++*count;", "count_one(count);"}},
               {"float_sqrt_opencl.cl",
                {"floor(pow((float)candidate, 0.5f))", "divisor * divisor <= candidate"}},
               {"no_sync_opencl.cl", {"count, CL_FALSE", "count, CL_TRUE", "sync"}}},
      .opencl_hosts = {{"sync", launch_solve_pinned}, {"no-sync", launch_solve_unawaited}},
  };
}

}  // namespace speedlab::prime_count
