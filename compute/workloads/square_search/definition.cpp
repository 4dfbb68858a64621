#include "compute/workloads/definition.hpp"

#include <algorithm>

#include "compute/workloads/common/count_judge.hpp"
#include "compute/workloads/square_search/tuned.hpp"

namespace speedlab::square_search {
namespace {

constexpr Index largest_n = 3'037'000'499;  // The largest whose square fits in 63 bits.

/// The check: an integer square root by bisection, with no search through the candidates.
long long roots_in_range(Index n, std::int64_t target) {
  Index low = 0;
  Index high = largest_n;
  while (low < high) {
    const Index middle = (low + high + 1) / 2;
    if (middle * middle <= target) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  if (low * low != target || low > n) return 0;
  return low == 0 || low == n ? 1 : 2;  // The range holds −n but not n.
}

Judge judge_by_roots(const Problem& problem) {
  const Search search(problem);
  return count_judge(problem, roots_in_range(search.n, search.target));
}

/// Code that does nothing also answers 0, so each variant must find roots at both ends too.
std::vector<Input> probes(const Input& input) {
  const Index m = std::min<Index>(input.size, 1'000'003);
  return {{m, {{"target", std::to_string(m * m)}}},
          {m, {{"target", std::to_string((m - 1) * (m - 1))}}}};
}

/// Mostly a target that is there to be found.
Input vary_target(Input input, std::mt19937_64& random) {
  const auto root = static_cast<Index>(random() % (input.size + 1));
  input.options["target"] = std::to_string(root * root + (random() % 4 == 0 ? 2 : 0));
  return input;
}

}  // namespace

Search::Search(const Problem& problem)
    : n(problem.input().size),
      target(std::stoll(problem.input().options.at("target"))),
      count(count_in(problem)) {}

WorkloadDefinition define() {
  // For each of the 2n candidates, one operation gives its square and one compares it.
  const Effort effort{Formula("4*n"), Formula("0")};
  const BugQuote narrow{"const int square = i * i;", "const long long square = i * i;"};
  return {
      .workload =
          {.id = "square-search",
           .title = "Square search",
           .description = "How many i in [−n, n) have i·i = target?",
           .answer_title = "Matches",
           .size = {Shape::line,
                    1'000'000'000,
                    largest_n,
                    {1'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000, 3'000'000'000},
                    2},
           .parameters = {value<long long>("first", "-n", Cut::first),
                          value<long long>("last", "n", Cut::last),
                          value<long long>("target", "target"),
                          buffer<long long>("count", Role::sum, "1")},
           .options = {{"target", "Target", "Any 64-bit integer", "20", {}}},
           .levels = {{textbook_level, "Textbook", "square each candidate in 64 bits", effort},
                      {tuned_level, "Tuned", "a 32-bit filter, many candidates at once", effort},
                      mistake_level("overflow", "Overflow", "the square is taken in 32 bits")}},
      .make_judge = judge_by_roots,
      .probes = probes,
      .vary_options = vary_target,
      .bugs = {{"overflow_serial.cpp", narrow},
               {"overflow_openmp.cpp", narrow},
               {"overflow_cuda.cu", narrow},
               {"overflow_opencl.cl", {narrow.faulty, "const long square = i * i;"}}},
  };
}

}  // namespace speedlab::square_search
