#include "compute/workloads/definition.hpp"

#include <numeric>

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/common/judging.hpp"
#include "compute/workloads/histogram/tuned.hpp"

namespace speedlab::histogram {

/// Counts pairs of bytes, and then reads both of each pair's bins off that table.
static std::vector<Index> count_by_pairs(const Tally& tally, const std::stop_token& cancel) {
  std::vector<Index> counts(Tally::values);
  std::mutex mutex;
  check_in_parallel(tally.n / 2, 1, cancel, [&](Range stretch) {
    std::vector<unsigned> pairs(1 << 16);
    for (Index pair = stretch.begin; pair < stretch.end; ++pair)
      ++pairs[tally.bytes[2 * pair] << 8 | tally.bytes[2 * pair + 1]];
    const std::scoped_lock lock(mutex);
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
      counts[pair >> 8] += pairs[pair];
      counts[pair & 0xFF] += pairs[pair];
    }
  });
  if (tally.n % 2 == 1) ++counts[tally.bytes[tally.n - 1]];
  return counts;
}

static Judgement check_bins(const Tally& tally, const std::stop_token& cancel) {
  Picture picture{Picture::Kind::bars, "How often each value occurs"};
  picture.wanted = count_by_pairs(tally, cancel);
  picture.counts.assign(tally.bins, tally.bins + Tally::values);
  WrongCells wrong("bins", 0);
  for (int bin = 0; bin < Tally::values; ++bin) {
    if (picture.counts[bin] != picture.wanted[bin])
      wrong.add(bin, tally.bins[bin], static_cast<double>(picture.wanted[bin]));
  }
  Judgement judgement =
      wrong.judgement(std::to_string(std::reduce(picture.counts.begin(), picture.counts.end())),
                      std::to_string(tally.n));
  judgement.pictures = {picture};
  return judgement;
}

Tally::Tally(const Problem& problem)
    : n(problem.input().size),
      bytes(problem.in<unsigned char>("bytes")),
      bins(problem.out<unsigned>("bins")) {}

/// In private_opencl.cl, a work-item counts 64 bytes.
static void launch_private(StepWriter& writer) {
  launch_solve_over(writer, {divide_up(writer.problem().input().size, 64), 1});
}

WorkloadDefinition define() {
  const Effort effort{Formula("n"), Formula("n")};
  return {
      .workload =
          {.id = "histogram",
           .title = "Histogram",
           .description = "How often each value is among n bytes",
           .answer_title = "Bytes counted",
           .size = {Shape::line, 1 << 26, (Index{1} << 32) - 1, {1000, 1 << 20, 1 << 26, 1 << 30}},
           .parameters = {within(0, 255, buffer<unsigned char>("bytes", Role::in, "n", Cut::along)),
                          value<long long>("n", "n", Cut::count),
                          buffer<unsigned>("bins", Role::sum, "256")},
           .options = {{"data",
                        "Data",
                        "skewed: half are one value",
                        "even",
                        {"even", "skewed", "constant"}}},
           .levels = {{textbook_level, "Textbook",
                       "bins for each CPU thread; on the GPU, global atomics", effort},
                      {"atomic", "Atomic", "one set of bins, with atomics", effort},
                      {"private", "Private", "bins for each block, in shared memory", effort},
                      tuned_with_pinning("so many bins that no count waits", effort),
                      mistake_level("race", "Lost updates", "one set of bins, without atomics")},
           .draws = true},
      .fill = "fill.cpp",
      .make_judge =
          [](const Problem& problem) { return std::bind_front(check_bins, Tally(problem)); },
      .bugs = {{"race_openmp.cpp", {"++bins[bytes[i]];", "reduction(+ : bins[ : 256])"}},
               {"race_cuda.cu", {"++bins[bytes[i]];", "atomicAdd(&bins[bytes[i]], 1);"}}},
      .opencl_hosts = {{"private", launch_private}},
  };
}

}  // namespace speedlab::histogram
