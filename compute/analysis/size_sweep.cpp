#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "compute/analysis/code_findings.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/sweep_parts.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

struct Overtaking {
  bool compared = false;      ///< The two have at least two sizes in common.
  std::optional<Index> size;  ///< From here on the challenger is clearly faster at every size.
  bool from_start = false;
};

Overtaking find_overtaking(const Series& challenger, const Series& holder, bool without_copies) {
  std::map<Index, const Result*> held;
  for (const Result* result : holder.passed) held[result->job.input.size] = result;
  Overtaking found;
  int common = 0;
  for (const Result* result : challenger.passed) {
    const auto other = held.find(result->job.input.size);
    if (other == held.end()) continue;
    const Speedup lead =
        speedup_over(without_copies ? kernel_alone(*result) : *result, *other->second).value();
    if (!lead.clear || lead.ratio < 1) {
      found.size.reset();
    } else if (!found.size) {
      found = {false, other->first, common == 0};
    }
    ++common;
  }
  found.compared = common >= 2;
  return found;
}

class Race {
 public:
  Race(const SweepData& data, ScalingChart& chart)
      : data_(data), workload_(data.report.workload), chart_(chart) {}

  /// Only the first level gets marks: all of them would bury the chart.
  void describe(const std::string& level) {
    std::vector<std::string> clauses;
    const Series* serial = find(level, Backend::serial);
    const Series* openmp = find(level, Backend::openmp);
    const Series* cuda = find(level, Backend::cuda);
    const auto compare = [&](const Series* challenger, const char* name, const Series* holder,
                             bool without_copies) {
      if (challenger == nullptr || holder == nullptr) return;
      const Overtaking found = find_overtaking(*challenger, *holder, without_copies);
      if (found.compared)
        clauses.push_back(clause(level, name, holder == serial ? "serial" : "OpenMP", found));
    };
    compare(openmp, "OpenMP", serial, false);
    for (const bool without_copies : {false, true}) {
      for (const Series* holder : {serial, openmp})
        compare(cuda, without_copies ? "the kernel alone" : "CUDA", holder, without_copies);
    }
    if (clauses.empty()) return;
    chart_.findings.push_back(fmt::format("With {} code, {}.", level, fmt::join(clauses, "; ")));
    marking_ = false;
  }

  /// Each file against the baseline.
  void describe_code() {
    const Series* baseline = find(textbook_level, Backend::serial);
    marking_ = false;
    for (const Series& series : data_.series) {
      const Job& job = series.passed.front()->job;
      if (baseline == nullptr || job.code.empty() || job.attempt > 0) continue;
      const Overtaking found = find_overtaking(series, *baseline, false);
      if (!found.compared) continue;
      chart_.findings.push_back(
          clause(code_level, job.code.c_str(), baseline_name(data_.report).c_str(), found) + ".");
    }
  }

 private:
  [[nodiscard]] const Series* find(const std::string& level, Backend backend) const {
    const auto found = std::ranges::find_if(data_.series, [&](const Series& series) {
      return series.backend == backend && series.passed.front()->job.level == level;
    });
    return found == data_.series.end() ? nullptr : &*found;
  }

  std::string clause(const std::string& level, const char* challenger, const char* holder,
                     const Overtaking& found) {
    if (!found.size) return fmt::format("{} does not end clearly ahead of {}", challenger, holder);
    if (found.from_start) return fmt::format("{} beats {} at every size", challenger, holder);
    const std::string event = fmt::format("{} overtakes {}", challenger, holder);
    if (marking_) {
      chart_.marks.push_back({static_cast<double>(*found.size), data_.report.plan.levels.size() > 1
                                                                    ? event + " (" + level + ")"
                                                                    : event});
    }
    return event + " at " + size_label(workload_, *found.size);
  }

  const SweepData& data_;
  const Workload& workload_;
  ScalingChart& chart_;
  bool marking_ = true;
};

}  // namespace

void describe_size_sweep(const SweepData& data, ScalingChart& chart) {
  const bool square = data.report.workload.size.shape == Shape::square;
  chart.captions.subtitle =
      "Median time by problem size; lower is better. Both axes are logarithmic.";
  chart.x_title = square ? "N, the side of the matrices" : "n";
  chart.x_base = square ? 2 : 10;

  Graph times{"Time", Quantity::time, true};
  for (const Series& series : data.series) {
    Curve whole = series.curve();
    Curve kernel = series.curve(CurveKind::kernel);
    for (const Result* result : series.passed) {
      whole.points.push_back(data.point(static_cast<double>(result->job.input.size),
                                        median_time(*result).count(), *result));
      if (const auto time = result->measurement->kernel_time)
        kernel.points.emplace_back(whole.points.back()).y = time->count();
    }
    times.curves.push_back(std::move(whole));
    if (!kernel.points.empty()) times.curves.push_back(std::move(kernel));
  }
  chart.graphs = {std::move(times)};

  Race race(data, chart);
  for (const std::string& level : data.report.plan.levels) {
    if (level != code_level) race.describe(level);
  }
  race.describe_code();
}

}  // namespace speedlab
