#include <algorithm>
#include <cmath>
#include <map>

#include "compute/analysis/sweep_parts.hpp"

namespace speedlab {
namespace {

/// The challenger's lead at each size that tells. A result that was stopped gives a bound.
std::map<Index, Speedup> leads_over(const Series& challenger, const Series& holder,
                                    bool without_copies) {
  std::map<Index, const Result*> held;
  for (const auto* results : {&holder.passed, &holder.stopped}) {
    for (const Result* result : *results) held[result->job.input.size] = result;
  }
  std::map<Index, Speedup> leads;
  for (const Result* result : challenger.passed) {
    const auto other = held.find(result->job.input.size);
    if (other == held.end()) continue;
    if (const auto lead =
            speedup_over(without_copies ? kernel_alone(*result) : *result, *other->second))
      leads[other->first] = *lead;
  }
  for (const Result* result : challenger.stopped) {
    const auto other = held.find(result->job.input.size);
    if (other == held.end() || without_copies)
      continue;  // It may have been stopped for its copies.
    if (const auto lag = speedup_over(*other->second, *result))
      leads[other->first] = {1 / lag->ratio, true};
  }
  return leads;
}

class Race {
 public:
  Race(const SweepData& data, ScalingChart& chart) : data_(data), chart_(chart) {}

  /// Only the first level gets marks: all of them would bury the chart.
  void describe(const std::string& level) {
    const Series* serial = find(level, Backend::serial);
    const Series* openmp = find(level, Backend::openmp);
    const Series* gpu = nullptr;
    for (const Backend backend : all_backends) {
      if (gpu == nullptr && on_device(backend)) gpu = find(level, backend);
    }
    const bool marks = chart_.claims.empty();
    compare(gpu, serial, false, marks);
    compare(gpu, openmp, false, marks);
    compare(openmp, serial, false, marks);
    compare(find(level, Backend::mpi), serial, false, marks && openmp == nullptr);
    compare(gpu, openmp != nullptr ? openmp : serial, true, false);
  }

  /// Each file against the baseline.
  void describe_code() {
    for (const Series& series : data_.series) {
      const Job& job = series.passed.front()->job;
      if (!job.code.empty() && job.attempt == 0)
        compare(&series, find(textbook_level, Backend::serial), false, false);
    }
  }

 private:
  [[nodiscard]] const Series* find(const std::string& level, Backend backend) const {
    const auto found = std::ranges::find_if(data_.series, [&](const Series& series) {
      const Job& job = series.passed.front()->job;
      const bool has_most_ranks =
          !job.ranks || job.ranks == std::ranges::max(data_.report.plan.ranks);
      return series.backend == backend && job.level == level && has_most_ranks;
    });
    return found == data_.series.end() ? nullptr : &*found;
  }

  void compare(const Series* challenger, const Series* holder, bool without_copies, bool marks) {
    if (challenger == nullptr || holder == nullptr) return;
    const std::map<Index, Speedup> leads = leads_over(*challenger, *holder, without_copies);
    if (leads.size() < 2) return;
    claim::Overtaking race{challenger->passed.front(), holder->passed.front(), without_copies};
    for (const auto& [size, lead] : leads) {
      if (lead.ratio < 1) race.behind_at = size;
      if (!lead.clear || lead.ratio < 1) {
        race.ahead_from.reset();
      } else if (!race.ahead_from) {
        race.ahead_from = size;
      }
    }
    race.always = race.ahead_from == leads.begin()->first;
    chart_.claims.emplace_back(race);
    if (marks && race.ahead_from && race.behind_at)
      mark_crossing(leads.find(*race.behind_at), *challenger, *holder);
  }

  /// Where the two straight lines on the chart meet. A bound is not drawn, so it gets no mark.
  void mark_crossing(std::map<Index, Speedup>::const_iterator behind, const Series& challenger,
                     const Series& holder) {
    const auto ahead = std::next(behind);
    if (behind->second.at_least || ahead->second.at_least) return;
    const double share =
        std::log(behind->second.ratio) / std::log(behind->second.ratio / ahead->second.ratio);
    const auto from = static_cast<double>(behind->first);
    chart_.marks.push_back({from * std::pow(static_cast<double>(ahead->first) / from, share),
                            std::string(title_of(challenger.backend)) + " overtakes " +
                                std::string(row_of(holder.backend).in_sentence)});
  }

  const SweepData& data_;
  ScalingChart& chart_;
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
      if (const auto time = result->measurement()->kernel_time)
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
