#include "compute/analysis/summary_table.hpp"

#include <fmt/format.h>
#include <algorithm>

#include <cmath>
#include <set>

#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

std::string median_cell(const Result* result) {
  if (result == nullptr) return "";
  if (result->overrun()) return "over " + format_duration(result->overrun()->elapsed);
  return result->measurement() ? format_duration(result->measurement()->time.median) : "";
}

std::vector<ResultColumn> summary_columns(const Report& report, const Baselines& baselines) {
  std::vector<ResultColumn> all = readable_columns(report);
  std::vector<ResultColumn> columns;
  const auto take = [&](Topic topic) {
    std::ranges::copy_if(all, std::back_inserter(columns),
                         [&](const ResultColumn& column) { return column.topic == topic; });
  };
  take(Topic::input);
  if (report.plan.levels.size() > 1) take(Topic::level);
  take(Topic::runs_on);
  const bool cpu_against_gpu = report.plan.uses_device() && !report.plan.uses(Backend::mpi) &&
                               !runs_on_cpu_device(report) &&
                               std::ranges::none_of(report.plan.backends, is_threaded);
  const auto serial_of = [&baselines](const Result& result) {
    const Result* baseline = baselines.of(result);
    return baseline != nullptr && is_serial(baseline->job.backend) ? baseline : nullptr;
  };
  if (report.plan.uses(Backend::serial)) {
    columns.push_back(
        {{cpu_against_gpu ? "CPU time" : "Serial time", Align::right},
         [serial_of](const Result& result) { return median_cell(serial_of(result)); }});
  }
  columns.push_back(
      {{cpu_against_gpu ? "GPU time" : "Time", Align::right}, [serial_of](const Result& result) {
         return serial_of(result) == &result ? "" : median_cell(&result);
       }});
  if (report.plan.runs > 1) {
    take(Topic::mean);
    columns.back().column.title = fmt::format("Mean of {}", *report.plan.runs);
  }
  take(Topic::kernel);
  take(Topic::communication);
  take(Topic::speedup);
  take(Topic::check);
  take(Topic::unchecked);
  return columns;
}

/// Between two sizes of one variant, if the time grows half as much again as the work.
std::optional<claim::Cliff> on_cliff(const Workload& workload, const Result& smaller,
                                     const Result& larger) {
  const std::optional<Effort>& effort = workload.find_level(larger.job.level)->effort;
  const auto slowing = speedup_over(smaller, larger);
  if (!effort || !slowing || !slowing->clear || slowing->at_least) return std::nullopt;
  const double work =
      effort->operations.at(larger.job.input) / effort->operations.at(smaller.job.input);
  if (std::isnan(work) || work <= 1 || work > 1.25 || slowing->ratio < 1.5 * work)
    return std::nullopt;
  return claim::Cliff{&smaller, &larger, slowing->ratio, work};
}

}  // namespace

SummaryTable summary_table(const Report& report) {
  const Baselines baselines(report);
  std::set<const Result*> in_other_rows;
  for (const Result& result : report.results) {
    const Result* baseline = baselines.of(result);
    // The mean of a serial run has no place in another's row.
    if (baseline != nullptr && baseline != &result && baseline->measurement() &&
        is_serial(baseline->job.backend) && report.plan.runs <= 1) {
      in_other_rows.insert(baseline);
    }
  }
  const std::vector<ResultColumn> columns = summary_columns(report, baselines);
  const Table all = tabulate(report, columns);
  SummaryTable table{{all.columns, {}}, {}, {}};
  for (const ResultColumn& column : columns) table.topics.push_back(column.topic);
  for (std::size_t index = 0; index < all.rows.size(); ++index) {
    if (in_other_rows.contains(&report.results[index])) continue;
    table.rows.push_back(all.rows[index]);
    table.statuses.push_back(report.results[index].status());
  }
  return table;
}

Captions summary_captions(const Report& report) {
  const Workload& workload = report.workload;
  const Plan& plan = report.plan;
  const std::string device = runs_on_cpu_device(report) ? " Device" : " GPU";
  return {plan.sizes.size() == 1 ? problem_title(workload, plan.sizes.front()) : workload.title,
          "Median times. " + on_baseline(report, report.results.front()) +
              (plan.uses_device() ? device + " times include the copies." : ""),
          origin_label(report, fixed_options(plan))};
}

Claims claims_of_cliffs(const Report& report) {
  constexpr std::size_t most_cliffs = 2;
  Claims cliffs;
  std::map<Job, const Result*> latest;  // Of each variant, at whatever size.
  for (const Result& result : report.results) {
    if (!result.measurement() || cliffs.size() == most_cliffs) continue;
    Job variant = result.job;
    variant.input.size = 0;
    const Result* smaller = std::exchange(latest[variant], &result);
    if (const auto cliff =
            smaller != nullptr ? on_cliff(report.workload, *smaller, result) : std::nullopt)
      cliffs.emplace_back(*cliff);
  }
  return cliffs;
}

}  // namespace speedlab
