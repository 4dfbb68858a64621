#include "compute/workloads/square_search/square_search.hpp"

#include <algorithm>

namespace speedlab::square_search {
namespace {

constexpr Index largest_n = 3'037'000'499;  // The largest whose square fits in 63 bits.

/// The check: an integer square root by bisection, with no search through the candidates.
Count roots_in_range(Index n, std::int64_t target) {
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

/// For each candidate, one operation gives its square and one compares it.
Effort search_effort(double n) { return {2 * 2 * n, 0}; }

/// Code that does nothing also answers 0, so each variant must find roots at both ends too.
std::vector<Input> probes(const Input& input) {
  const Index m = std::min<Index>(input.size, 1'000'003);
  return {{m, {{"target", std::to_string(m * m)}}},
          {m, {{"target", std::to_string((m - 1) * (m - 1))}}}};
}

}  // namespace

Search::Search(const Input& input)
    : CountProblem(roots_in_range(input.size, std::stoll(input.options.at("target")))),
      n(input.size),
      target(std::stoll(input.options.at("target"))) {}

Workload workload() {
  const BugQuote narrow{"static_cast<std::int32_t>(i * i) == target", "i * i == target"};
  return {
      .id = "square-search",
      .title = "Square search",
      .description = "How many i in [−n, n) have i·i = target?",
      .answer_title = "Matches",
      .size = {Shape::line,
               1'000'000'000,
               largest_n,
               {1'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000, 3'000'000'000},
               0,
               2},
      .options = {{"target", "Target", "Any 64-bit integer", "20", {}}},
      .levels = {{textbook_level, "Textbook", "square each candidate in 64 bits", search_effort},
                 {tuned_level, "Tuned", "a 32-bit filter, many candidates at once", search_effort},
                 mistake_level("overflow", "Overflow", "the square is taken in 32 bits")},
      .variants = {serial_variant<textbook_serial>(textbook_level),
                   openmp_variant<textbook_openmp>(textbook_level),
                   cuda_variant<textbook_cuda>(textbook_level),
                   serial_variant<tuned_serial>(tuned_level),
                   openmp_variant<tuned_openmp>(tuned_level),
                   cuda_variant<tuned_cuda>(tuned_level, BlockChoice::own),
                   with_fault(serial_variant<overflow_serial>("overflow"), narrow),
                   with_fault(openmp_variant<overflow_openmp>("overflow"), narrow),
                   with_fault(cuda_variant<overflow_cuda>("overflow"), narrow)},
      .make_problem = [](const Input& input,
                         const std::stop_token&) { return std::make_unique<Search>(input); },
      .probes = probes,
  };
}

}  // namespace speedlab::square_search
