#include "compute/workloads/definition.hpp"

#include "compute/workloads/array_sum/tuned.hpp"
#include "compute/workloads/common/judging.hpp"

namespace speedlab::array_sum {

/// Adds each of the four bytes of the values apart, and takes 2³² off for each negative one.
static Judgement check_by_bytes(const Summands& summands, const std::stop_token& cancel) {
  std::atomic<long long> expected = 0;
  check_in_parallel(summands.n, 1, cancel, [&](Range stretch) {
    std::array<unsigned, 5> sums{};
    for (Index i = stretch.begin; i < stretch.end; ++i) {
      const auto bits = static_cast<unsigned>(summands.values[i]);
      for (unsigned byte = 0; byte < 4; ++byte) sums[byte] += bits >> 8 * byte & 0xFF;
      sums[4] += bits >> 31;
    }
    for (unsigned byte = 0; byte < 5; ++byte)
      expected += (byte < 4 ? 1LL : -1LL) * sums[byte] * (1LL << 8 * byte);
  });
  return {summands.sum == expected, std::to_string(summands.sum), std::to_string(expected), ""};
}

Summands::Summands(const Problem& problem)
    : n(problem.input().size),
      values(problem.in<int>("values")),
      sum(*problem.out<long long>("sum")) {}

WorkloadDefinition define() {
  const Effort effort{Formula("n"), Formula("4*n")};
  return {
      .workload =
          {.id = "array-sum",
           .title = "Array sum",
           .description = "The sum of n 32-bit integers",
           .answer_title = "Sum",
           .size = {Shape::line, 1 << 24, Index{1} << 32, {1000, 1 << 20, 1 << 24, 1 << 28}},
           .parameters = {buffer<int>("values", Role::in, "n", Cut::along),
                          value<long long>("n", "n", Cut::count),
                          buffer<long long>("sum", Role::sum, "1")},
           .levels = {{textbook_level, "Textbook",
                       "a reduction; on the GPU, an atomic for each value", effort},
                      {"critical", "Critical", "a lock round the total", effort},
                      {"atomic", "Atomic", "an atomic for each value", effort},
                      {"false-sharing", "False sharing", "totals of their own, in one cache line",
                       effort},
                      {"tree", "Tree", "each block adds in shared memory", effort},
                      {"shuffles", "Shuffles", "each warp adds in registers", effort},
                      {"by-hand", "By hand", "MPI sends in place of collectives", effort},
                      {"sendrecv", "Sendrecv", "a ring whose ranks send and receive at once",
                       effort},
                      tuned_with_pinning("many wide loads at once", effort),
                      mistake_level("no-barrier", "No barrier",
                                    "the tree's steps run into each other"),
                      mistake_level("ring", "Ring", "all ranks send before they receive")}},
      .fill = "fill.cpp",
      .make_judge =
          [](const Problem& problem) { return std::bind_front(check_by_bytes, Summands(problem)); },
      .bugs = {{"no_barrier_cuda.cu",
                {"if (t < half) partial[t] += partial[t + half];", "__syncthreads();", "tree"}},
               {"ring_mpi.cpp", {"MPI_Send", "MPI_Sendrecv", "sendrecv"}}},
  };
}

}  // namespace speedlab::array_sum
