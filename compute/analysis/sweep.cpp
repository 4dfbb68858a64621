#include "compute/analysis/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/sweep_parts.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Results by the threads or the block that they asked for; null holds those that ask for neither.
template <class Value>
using Choices = std::map<std::optional<Value>, std::vector<const Result*>>;

void add_size_sweeps(const Report& report, const std::vector<const Result*>& results,
                     const std::string& options, std::vector<Sweep>& sweeps) {
  constexpr std::size_t most_sweeps = 200;  // Two long lists would multiply without end.
  Choices<int> by_threads;
  Choices<Block> by_block;
  std::vector<const Result*> common;
  for (const Result* result : results) {
    const Job& job = result->job;
    if (job.threads && !job.ranks) {
      by_threads[job.threads].push_back(result);
    } else {
      (job.block ? by_block[job.block] : common).push_back(result);
    }
  }
  if (by_threads.empty()) by_threads.try_emplace(std::nullopt);
  if (by_block.empty()) by_block.try_emplace(std::nullopt);
  for (const auto& [threads, on_threads] : by_threads) {
    for (const auto& [block, on_block] : by_block) {
      if (sweeps.size() >= most_sweeps) return;
      const std::string setting =
          join_parts({threads ? count_of(*threads, "thread") : "",
                      block && has_device(report) ? "block " + block->text("×") : "", options},
                     ", ");
      Sweep sweep{Dimension::size, join_parts({"By size", setting}, ": "), setting, common};
      sweep.results.insert(sweep.results.end(), on_threads.begin(), on_threads.end());
      sweep.results.insert(sweep.results.end(), on_block.begin(), on_block.end());
      std::ranges::sort(sweep.results);  // Back into running order.
      sweeps.push_back(std::move(sweep));
    }
  }
}

void add_sweep_at(const Workload& workload, const Point& point, Dimension dimension,
                  std::vector<Sweep>& sweeps) {
  constexpr std::array openings{"By size: ", "By threads: ", "By block: ", "By ranks: "};
  Sweep sweep{dimension,
              openings.at(static_cast<std::size_t>(dimension)) + input_label(workload, point.input),
              options_label(point.input.options),
              {}};
  std::set<std::pair<std::optional<int>, std::optional<Block>>> values;
  for (const Result* result : point.results) {
    if (!lies_along(dimension, result->job)) continue;
    sweep.results.push_back(result);
    values.emplace(result->job.ranks ? result->job.ranks : result->job.threads, result->job.block);
  }
  if (values.size() > 1) sweeps.push_back(std::move(sweep));
}

/// MPI code has a curve for each count of ranks or threads that the sweep does not follow.
std::string on_fixed_counts(const Plan& plan, const Sweep& sweep, const Result& result) {
  if (!result.job.ranks) return "";
  if (sweep.dimension != Dimension::ranks) return ", " + launch_label(result);
  const bool has_own = result.job.threads && !plan.shares_threads;
  return has_own ? ", " + count_of(result.threads, "thread") + " each" : "";
}

std::vector<Series> series_of(const Report& report, const Sweep& sweep) {
  const Workload& workload = report.workload;
  std::vector<Series> all;
  for (const Result* result : sweep.results) {
    const Job& job = result->job;
    const std::string name =
        (job.code.empty() ? level_title(workload, job.level) + " " : code_label(job) + ": ") +
        std::string(row_of(job.backend).in_sentence) + own_options_label(job) +
        on_fixed_counts(report.plan, sweep, *result);
    auto series = std::ranges::find(all, name, &Series::name);
    if (series == all.end())
      series = all.insert(series, {name, job.backend, static_cast<int>(all.size()), {}});
    if (result->measurement()) series->passed.push_back(result);
    if (result->overrun()) series->stopped.push_back(result);
  }
  std::erase_if(all, [](const Series& series) { return series.passed.empty(); });
  for (Series& series : all) {
    std::ranges::stable_sort(series.passed, {}, [&](const Result* result) {
      return position_on(sweep.dimension, *result);
    });
    const Result* least_checked = std::ranges::max(
        series.passed, {}, [](const Result* result) { return result->unchecked.size(); });
    series.name = join_parts({series.name, unchecked_label(*least_checked)}, ", ");
  }
  return all;
}

/// A curve that ends early, or never starts, must not be left unexplained.
std::string on_missing_points(const Sweep& sweep) {
  std::map<std::string, Index> counts;
  for (const Result* result : sweep.results) {
    if (!result->measurement() && result->status() != Status::pending)
      ++counts[std::string(id_of(result->status()))];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) parts.push_back(fmt::format("{} {}", count, status));
  return parts.empty() ? "" : "not drawn: " + join_parts(parts, ", ");
}

/// At the largest size.
void add_fastest(const Sweep& sweep, Claims& claims) {
  if (std::ranges::count(sweep.results, Status::pending, &Result::status) > 0) return;
  const auto size_of = [](const Result* result) { return result->job.input.size; };
  const Index largest = size_of(std::ranges::max(sweep.results, {}, size_of));
  std::vector<const Result*> last = sweep.results;
  std::erase_if(last, [&](const Result* result) {
    return size_of(result) < largest || result->job.attempt > 0;
  });
  if (const Result* fastest = fastest_of(last)) {
    claims.insert(
        claims.begin() + (claims.empty() ? 0 : 1),
        claim::Fastest{fastest, sweep.dimension == Dimension::size &&
                                    std::ranges::any_of(sweep.results, [](const Result* one) {
                                      return one->measurement() && one->measurement()->kernel_time;
                                    })});
  }
}

}  // namespace

double position_on(Dimension dimension, const Result& result) {
  switch (dimension) {
    case Dimension::threads:
      return result.threads;
    case Dimension::block:
      return result.job.block.value_or(Block{}).threads();
    case Dimension::ranks:
      return result.ranks;
    case Dimension::size:
      break;
  }
  return static_cast<double>(result.job.input.size);
}

bool lies_along(Dimension dimension, const Job& job) {
  if (dimension == Dimension::ranks) return job.ranks.has_value();
  return dimension == Dimension::threads ? job.threads && !job.ranks : job.block.has_value();
}

std::vector<Sweep> sweeps_of(const Report& report) {
  const Workload& workload = report.workload;
  const std::vector<Point> points = points_of(report);
  std::vector<Sweep> sweeps;
  std::map<Options, std::vector<const Result*>> by_options;
  if (report.plan.sizes.size() > 1) {
    for (const Result& result : report.results)
      by_options[result.job.input.options].push_back(&result);
  }
  for (const auto& [options, results] : by_options)
    add_size_sweeps(report, results, options_label(options), sweeps);
  for (const Dimension dimension : {Dimension::ranks, Dimension::threads, Dimension::block}) {
    for (const Point& point : points) add_sweep_at(workload, point, dimension, sweeps);
  }
  for (const Dimension dimension : {Dimension::ranks, Dimension::threads}) {
    for (const auto& [options, results] : by_options)
      add_weak_sweep(workload, results, dimension, sweeps);
  }
  return sweeps;
}

CurvePoint SweepData::point(double x, double y, const Result& result) const {
  const Workload& workload = report.workload;
  const std::string label = fmt::format("{}; {}", variant_label(report, result),
                                        size_label(workload, result.job.input.size));
  return {
      x, y,
      describe_bar(label, result, baselines.speedup(result), "serial", bound_of(report, result))};
}

ScalingChart scaling_chart(const Report& report, const Sweep& sweep, const Baselines& by_level) {
  const Workload& workload = report.workload;
  const bool by_size = sweep.dimension == Dimension::size;
  ScalingChart chart{
      {by_size || sweep.is_weak ? workload.title
                                : problem_title(workload, sweep.results.front()->job.input.size),
       "",
       join_parts({origin_label(report), sweep.setting, on_missing_points(sweep),
                   "✓\u00A0answers checked"},
                  " · ")},
      ""};
  const auto position = [&](const Result* result) { return position_on(sweep.dimension, *result); };
  chart.x_least = position(std::ranges::min(sweep.results, {}, position));
  chart.x_most = position(std::ranges::max(sweep.results, {}, position));

  const SweepData data{report, by_level, series_of(report, sweep), sweep.dimension};
  if (by_size) {
    describe_size_sweep(data, chart);
  } else if (sweep.dimension == Dimension::block) {
    describe_block_sweep(data, chart);
  } else {
    (sweep.is_weak ? describe_weak_scaling : describe_strong_scaling)(data, chart);
  }
  if (report.plan.levels.size() > 1 && !sweep.is_weak) add_fastest(sweep, chart.claims);
  return chart;
}

}  // namespace speedlab
