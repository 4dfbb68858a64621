#include <algorithm>

#include "compute/analysis/sweep_parts.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

Block block_of(const Result& result) { return result.block.value_or(Block{}); }

/// A block takes whole warps, however few of their threads it uses.
double lanes_in_use(const Result& result) {
  const int threads = block_of(result).threads();
  return 1.0 * threads / static_cast<double>(round_up(threads, Block::warp));
}

void add_block_claims(const std::vector<const Result*>& passed, Claims& claims) {
  const auto against = [](const Result* one, const Result* other) {
    return speedup_over(kernel_alone(*one), kernel_alone(*other)).value();
  };
  const Result* best = std::ranges::min(
      passed, {}, [](const Result* result) { return median_time(kernel_alone(*result)); });
  const auto ties = std::ranges::count_if(
      passed, [&](const Result* other) { return !against(best, other).clear; });
  if (ties == std::ssize(passed)) {
    claims.emplace_back(claim::NoBestBlock{best});
    return;
  }
  claims.emplace_back(claim::BestBlock{best, ties - 1});
  const Result* emptiest =
      std::ranges::min(passed, {}, [](const Result* result) { return lanes_in_use(*result); });
  const Speedup cost = against(emptiest, best);
  // OpenCL does not say how many threads run together.
  if (best->job.backend == Backend::cuda && lanes_in_use(*emptiest) < 1 && cost.clear)
    claims.emplace_back(claim::PartWarps{emptiest, best, lanes_in_use(*emptiest), cost});
}

}  // namespace

void describe_block_sweep(const SweepData& data, ScalingChart& chart) {
  chart.x_title = "Threads in a block";

  Graph times{"Kernel time", Quantity::time, true};
  Graph occupancies{"Theoretical occupancy", Quantity::share};
  for (const Series& series : data.series) {
    Curve& time = times.curves.emplace_back(series.curve());
    Curve occupancy = series.curve();
    for (const Result* result : series.passed) {
      time.points.push_back(data.point(block_of(*result).threads(),
                                       median_time(kernel_alone(*result)).count(), *result));
      if (result->occupancy)
        occupancy.points.emplace_back(time.points.back()).y = *result->occupancy;
    }
    if (occupancy.backend != Backend::opencl) occupancies.curves.push_back(std::move(occupancy));
    if (series.passed.size() > 1) add_block_claims(series.passed, chart.claims);
  }
  chart.graphs = {std::move(times)};
  chart.captions.subtitle = "The kernel's time without copies.";
  if (occupancies.curves.empty() && !data.series.empty()) return;  // Warps are CUDA's.
  chart.captions.subtitle =
      "The kernel's time without copies, and the share of the GPU's warps that such blocks can "
      "fill.";
  chart.marks = {{Block::warp, "one warp"}};
  chart.graphs.push_back(std::move(occupancies));
}

}  // namespace speedlab
