// One problem on more and more threads or ranks.
#include <algorithm>
#include <cmath>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/scaling_laws.hpp"
#include "compute/analysis/sweep_parts.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Serial where it passed; failing that, the same code on one thread.
const Result* reference_for(const SweepData& data, const Series& series) {
  const Result* serial = data.baselines.of(*series.passed.front());
  if (serial != nullptr && serial->measurement()) return serial;
  return series.passed.front()->workers() == 1 ? series.passed.front() : nullptr;
}

Curve amdahl_curve(double serial_share, double least, double most) {
  constexpr int steps = 24;
  Curve curve{"Amdahl's law, with " + format_percent(serial_share) + " serial", CurveKind::fit};
  for (int step = 0; step <= steps; ++step) {
    const double threads = least * std::pow(most / least, 1.0 * step / steps);
    curve.points.push_back({threads, amdahl_speedup(serial_share, threads)});
  }
  return curve;
}

/// The threads that can each have a core of the fastest kind.
int equal_cores(const CpuInfo& cpu) {
  return std::min(cpu.fast_cores > 0 ? cpu.fast_cores : cpu.physical_cores, cpu.allowed_cores);
}

class ThreadClaims {
 public:
  ThreadClaims(const Report& report, const Series& series, const Result& reference)
      : report_(report), passed_(series.passed), reference_(reference) {}

  Claims make() {
    // The fewest threads that are within noise of the fastest.
    const Result& fastest = *fastest_of(passed_);
    const Result& best = **std::ranges::find_if(
        passed_, [&](const Result* result) { return !speedup_over(fastest, *result)->clear; });
    const Speedup gain = speedup_over(best, reference_).value();
    if (best.workers() == 1 || !gain.clear || gain.ratio < 1) {
      claims_.emplace_back(claim::NoGain{&best});
    } else {
      claims_.emplace_back(claim::BestThreads{&best, &reference_, gain});
      add_cause(fastest, best);
    }
    add_communicating();
    add_crowding();
    return claims_;
  }

 private:
  [[nodiscard]] double gain_of(const Result& result) const {
    return median_time(reference_) / median_time(result);
  }

  void add_cause(const Result& fastest, const Result& best) {
    for (const Result* result : passed_) {
      if (const auto odd = result->workers() > 1 ? unexplained_gain(report_, *result, &reference_)
                                                 : std::nullopt) {
        claims_.emplace_back(*odd);
        return;
      }
    }
    const std::optional<claim::AtLimit> limit = limit_reached(report_, fastest);
    if (limit && limit->resource == claim::Resource::memory &&
        gain_of(best) < 0.9 * passed_.back()->workers()) {
      claims_.emplace_back(*limit);
      return;
    }
    if (!communicates_much()) add_law(gain_of(fastest));
  }

  [[nodiscard]] bool communicates_much() const {
    return communication_share(*passed_.back()) >= 0.3 &&
           !has_crowded_ranks(report_.machine, *passed_.back());
  }

  void add_communicating() {
    if (!communicates_much()) return;
    claims_.emplace_back(
        claim::Communicating{passed_.back(), communication_share(*passed_.back()).value_or(0)});
  }

  void add_law(double greatest_gain) {
    std::vector<const Result*> used;
    std::vector<ThreadGain> gains;
    for (const Result* result : passed_) {
      const bool is_new = used.empty() || used.back()->workers() < result->workers();
      if (!is_new || result->workers() < 2 ||
          result->workers() > equal_cores(report_.machine.cpu) * result->hosts)
        continue;
      used.push_back(result);
      gains.push_back({1.0 * result->workers(), gain_of(*result)});
    }
    const auto is_ideal = [](const ThreadGain& gain) {
      return gain.speedup >= 0.93 * gain.threads;
    };
    if (const auto share = fit_serial_share(gains); share && greatest_gain <= 1 / *share) {
      claims_.emplace_back(claim::SerialShare{used.back(), *share});
    } else if (gains.size() > 1 && std::ranges::all_of(gains, is_ideal)) {
      claims_.emplace_back(claim::NearIdeal{used.back()});
    } else if (const auto efficiency = fit_constant_efficiency(gains);
               efficiency && gains.front().speedup < 0.9 * gains.front().threads) {
      claims_.emplace_back(claim::FlatEfficiency{used.front(), used.back(), *efficiency});
    }
  }

  void add_crowding() {
    const int cores = cores_for(report_.machine, *passed_.back());
    const auto beyond = std::ranges::find_if(
        passed_, [&](const Result* result) { return result->workers() > cores; });
    if (beyond == passed_.end() || beyond == passed_.begin()) return;
    const Result* fitting = *std::prev(beyond);
    claims_.emplace_back(claim::Crowding{passed_.back(), fitting,
                                         speedup_over(*passed_.back(), *fitting).value(), cores});
  }

  const Report& report_;
  const std::vector<const Result*>& passed_;
  const Result& reference_;
  Claims claims_;
};

std::vector<AxisMark> core_marks(const CpuInfo& cpu) {
  std::vector<AxisMark> marks{{1.0 * cpu.physical_cores, count_of(cpu.physical_cores, "core")}};
  if (cpu.logical_cores > cpu.physical_cores)
    marks.push_back({1.0 * cpu.logical_cores, count_of(cpu.logical_cores, "logical core")});
  if (cpu.allowed_cores < cpu.logical_cores)
    marks.push_back({1.0 * cpu.allowed_cores, count_of(cpu.allowed_cores, "allowed core")});
  if (cpu.fast_cores > 0)
    marks.push_back({1.0 * cpu.fast_cores, count_of(cpu.fast_cores, "fast core")});
  return marks;
}

}  // namespace

void describe_strong_scaling(const SweepData& data, ScalingChart& chart) {
  const CpuInfo& cpu = data.report.machine.cpu;
  const bool is_over_one_rank = std::ranges::any_of(data.series, [&](const Series& series) {
    const Result* baseline = reference_for(data, series);
    return baseline != nullptr && baseline->job.ranks == 1;
  });
  chart.captions.subtitle = std::string("Speed-up over ") +
                            (is_over_one_rank ? "one rank" : "serial code of the same level") +
                            ", and that divided by the " + data.noun() + "s.";
  const auto is_hybrid = [](const Series& series) {
    return series.passed.front()->job.ranks && series.passed.front()->job.threads;
  };
  if (std::ranges::any_of(data.series, is_hybrid))
    chart.captions.subtitle += " With OpenMP, it is divided by all their threads.";
  chart.x_title = data.dimension == Dimension::ranks ? "Ranks" : "Threads";
  chart.marks = core_marks(cpu);

  Graph speedups{"Speed-up", Quantity::ratio, true};
  Graph efficiencies{"Efficiency", Quantity::share};
  for (const Series& series : data.series) {
    // The serial code that an earlier attempt raced is not in this report.
    if (series.passed.front()->job.attempt > 0) continue;
    const Result* reference = reference_for(data, series);
    if (reference == nullptr) {
      chart.claims.emplace_back(claim::NoReference{series.passed.front()});
      continue;
    }
    Curve speedup = series.curve();
    Curve efficiency = series.curve();
    for (const Result* result : series.passed) {
      const double ratio = median_time(*reference) / median_time(*result);
      speedup.points.push_back(data.point(position_on(data.dimension, *result), ratio, *result));
      speedup.points.back().tooltip.push_back("Efficiency " +
                                              format_percent(ratio / result->workers()));
      efficiency.points.emplace_back(speedup.points.back()).y /= result->workers();
    }
    const Claims claims = ThreadClaims(data.report, series, *reference).make();
    if (const auto* fit = find_claim<claim::SerialShare>(claims);
        fit != nullptr && !is_hybrid(series))
      speedups.curves.push_back(amdahl_curve(fit->share, chart.x_least, fit->series->workers()));
    speedups.curves.push_back(std::move(speedup));
    efficiencies.curves.push_back(std::move(efficiency));
    chart.claims.insert(chart.claims.end(), claims.begin(), claims.end());
  }
  if (cpu.fast_cores > 0 && chart.x_most > cpu.fast_cores && !chart.claims.empty())
    chart.claims.emplace_back(
        claim::MixedCores{cpu.fast_cores, cpu.physical_cores - cpu.fast_cores});

  const double least = chart.x_least;
  const double most = chart.x_most;
  speedups.curves.push_back({"Ideal", CurveKind::ideal, {}, 0, {{least, least}, {most, most}}});
  efficiencies.curves.push_back({"Ideal", CurveKind::ideal, {}, 0, {{least, 1}, {most, 1}}});
  chart.graphs = {std::move(speedups), std::move(efficiencies)};
}

}  // namespace speedlab
