#include <fmt/format.h>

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

std::string on_best_block(const std::string& name, const std::vector<Result>& kernels,
                          const Result& best) {
  const auto is_tied = [&](const Result& other) { return !speedup_over(best, other)->clear; };
  const auto others = std::ranges::count_if(kernels, is_tied) - 1;
  if (others + 1 == std::ssize(kernels)) return name + ": no block is clearly faster than another.";
  return fmt::format(
      "{}: the kernel is fastest with block {}, at {}{}.", name, block_of(best).text("×"),
      format_duration(median_time(best)),
      others > 0 ? fmt::format(", with {} within noise of it", count_of(others, "other")) : "");
}

std::string on_partial_warps(const std::vector<Result>& kernels, const Result& best) {
  const Result& emptiest = *std::ranges::min_element(kernels, {}, lanes_in_use);
  const Speedup cost = speedup_over(emptiest, best).value();
  if (lanes_in_use(emptiest) == 1 || !cost.clear) return "";
  return fmt::format(" Block {} fills only {} of its warps' 32 lanes, and is {}.",
                     block_of(emptiest).text("×"), format_percent(lanes_in_use(emptiest)),
                     cost.text());
}

}  // namespace

void describe_block_sweep(const SweepData& data, ScalingChart& chart) {
  chart.captions.subtitle =
      "The kernel's time without copies, and the share of the GPU's warps that such blocks can "
      "fill.";
  chart.x_title = "Threads in a block";
  chart.marks = {{Block::warp, "one warp"}};

  Graph times{"Kernel time", Quantity::time, true};
  Graph occupancies{"Theoretical occupancy", Quantity::share};
  for (const Series& series : data.series) {
    Curve& time = times.curves.emplace_back(series.curve());
    Curve& occupancy = occupancies.curves.emplace_back(series.curve());
    std::vector<Result> kernels;
    for (const Result* result : series.passed) {
      kernels.push_back(kernel_alone(*result));
      time.points.push_back(
          data.point(block_of(*result).threads(), median_time(kernels.back()).count(), *result));
      if (result->occupancy)
        occupancy.points.emplace_back(time.points.back()).y = *result->occupancy;
    }
    if (kernels.size() < 2) continue;
    const Result& best = *std::ranges::min_element(kernels, {}, median_time);
    chart.findings.push_back(on_best_block(series.name, kernels, best) +
                             on_partial_warps(kernels, best));
  }
  chart.graphs = {std::move(times), std::move(occupancies)};
}

}  // namespace speedlab
