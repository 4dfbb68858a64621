// A problem that grows with the threads or ranks, so that each of them keeps the same work.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/sweep_parts.hpp"

namespace speedlab {
namespace {

/// Sizes are whole and often round, so equal shares may differ by this factor.
constexpr double share_tolerance = 1.1;

/// In the textbook code's operations where those are counted, and otherwise in items.
double work_in(const Workload& workload, const Input& input) {
  const Level* level = workload.find_level(textbook_level);
  return level != nullptr && level->effort ? level->effort->operations.at(input)
                                           : static_cast<double>(workload.size.items(input.size));
}

int asked_count(const Job& job) { return job.ranks.value_or(job.threads.value_or(1)); }

/// For each count of threads or ranks, the size that gives each of them `share`.
std::map<int, Index> sizes_with_share(double share, const std::set<int>& counts,
                                      const std::map<double, Index>& sizes_by_work) {
  std::map<int, Index> sizes;
  Index latest = 0;
  for (const int count : counts) {
    const auto found = sizes_by_work.lower_bound(share * count / share_tolerance);
    if (found == sizes_by_work.end() || found->first > share * count * share_tolerance ||
        found->second == latest)
      continue;
    sizes[count] = latest = found->second;
  }
  return sizes;
}

}  // namespace

void add_weak_sweep(const Workload& workload, const std::vector<const Result*>& results,
                    Dimension dimension, std::vector<Sweep>& sweeps) {
  std::vector<const Result*> along;
  std::set<int> counts;
  std::map<double, Index> sizes_by_work;
  for (const Result* result : results) {
    const Job& job = result->job;
    // The ranks of code with OpenMP may have more threads at one count than at another.
    if (!lies_along(dimension, job) || job.attempt > 0 || (job.ranks && job.threads)) continue;
    const double work = work_in(workload, job.input);
    if (!std::isfinite(work) || work <= 0) continue;
    along.push_back(result);
    counts.insert(asked_count(job));
    sizes_by_work[work] = job.input.size;
  }
  std::map<int, Index> longest;
  for (const auto& [work, size] : sizes_by_work) {
    auto sizes = sizes_with_share(work / *counts.begin(), counts, sizes_by_work);
    if (sizes.size() >= longest.size()) longest = std::move(sizes);
  }
  if (longest.size() < 2) return;
  std::erase_if(along, [&](const Result* result) {
    const auto size = longest.find(asked_count(result->job));
    return size == longest.end() || size->second != result->job.input.size;
  });
  if (along.empty()) return;
  const std::string setting =
      join_parts({fmt::format("from {} to {}", size_label(workload, longest.begin()->second),
                              size_label(workload, longest.rbegin()->second)),
                  options_label(along.front()->job.input.options)},
                 ", ");
  sweeps.push_back(
      {dimension,
       fmt::format("Weak scaling by {}s: {}", worker_noun(along.front()->job.backend), setting),
       setting, along, true});
}

void describe_weak_scaling(const SweepData& data, ScalingChart& chart) {
  chart.captions.subtitle = fmt::format(
      "Weak scaling: the size grows so that each {} keeps the same work. Ideally the time stays "
      "the same.",
      data.noun());
  chart.x_title = data.dimension == Dimension::ranks ? "Ranks" : "Threads";
  const auto rate_of_each = [&](const Result& result) {
    return work_in(data.report.workload, result.job.input) / result.workers() /
           median_time(result).count();
  };

  Graph times{"Time", Quantity::time, true};
  Graph efficiencies{"Efficiency", Quantity::share};
  for (const Series& series : data.series) {
    const Result* first = series.passed.front();
    Curve& time = times.curves.emplace_back(series.curve());
    Curve& efficiency = efficiencies.curves.emplace_back(series.curve());
    for (const Result* result : series.passed) {
      time.points.push_back(data.point(result->workers(), median_time(*result).count(), *result));
      efficiency.points.emplace_back(time.points.back()).y =
          rate_of_each(*result) / rate_of_each(*first);
    }
    if (series.passed.size() > 1) {
      chart.claims.emplace_back(
          claim::WeakScaling{first, series.passed.back(), efficiency.points.back().y});
    }
  }
  efficiencies.curves.push_back(
      {"Ideal", CurveKind::ideal, {}, 0, {{chart.x_least, 1}, {chart.x_most, 1}}});
  chart.graphs = {std::move(times), std::move(efficiencies)};
}

}  // namespace speedlab
