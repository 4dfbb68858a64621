#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/analysis/sweep_parts.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Serial where it passed; failing that, the same code on one thread.
const Result* reference_for(const SweepData& data, const Series& series) {
  const Result* serial = data.baselines.of(*series.passed.front());
  if (serial != nullptr && serial->measurement) return serial;
  return series.passed.front()->threads == 1 ? series.passed.front() : nullptr;
}

/// Amdahl's law says 1/S − 1/p = f·(1 − 1/p), for a serial share f. This is its least-squares fit,
/// over at least three counts above 1 that each have a physical core.
std::optional<double> fit_serial_share(const Curve& speedups, int cores) {
  double product = 0;
  double square = 0;
  int counts = 0;
  for (const CurvePoint& point : speedups.points) {
    if (point.x < 2 || point.x > cores) continue;
    const double parallel = 1 - 1 / point.x;
    product += parallel * (1 / point.y - 1 / point.x);
    square += parallel * parallel;
    ++counts;
  }
  if (counts < 3 || product / square >= 1) return std::nullopt;
  return std::max(0.0, product / square);
}

Curve amdahl_curve(double serial_share, double least, double most) {
  constexpr int steps = 24;
  Curve curve{"Amdahl's law, fitted", CurveKind::fit};
  for (int step = 0; step <= steps; ++step) {
    const double threads = least * std::pow(most / least, 1.0 * step / steps);
    curve.points.push_back({threads, 1 / (serial_share + (1 - serial_share) / threads)});
  }
  return curve;
}

std::string on_amdahl(double serial_share) {
  if (serial_share < 0.005) {
    return " While each thread has a core, it scales ideally: Amdahl's law finds no serial part.";
  }
  return fmt::format(" It scales as if {} of it were serial, which by Amdahl's law caps it at {}.",
                     format_percent(serial_share), format_ratio(1 / serial_share));
}

/// The fewest threads that are within noise of the fastest.
const Result& best_count(const Series& series) {
  const Result* fastest = std::ranges::min(
      series.passed, {}, [](const Result* result) { return median_time(*result); });
  return **std::ranges::find_if(
      series.passed, [&](const Result* result) { return !speedup_over(*fastest, *result)->clear; });
}

std::string on_best(const Series& series, const Result& reference) {
  const Result& best = best_count(series);
  const Speedup speedup = speedup_over(best, reference).value();
  if (!speedup.clear || speedup.ratio < 1) {
    return series.name + " gains nothing clear from more threads here.";
  }
  return fmt::format("{} does best from {}: {}, an efficiency of {}.", series.name,
                     count_of(best.threads, "thread"), speedup.text(),
                     format_percent(speedup.ratio / best.threads));
}

std::string on_crowding(const Series& series, int cores) {
  const Result* crowded = series.passed.back();
  const auto beyond = std::ranges::find_if(
      series.passed, [&](const Result* result) { return result->threads > cores; });
  if (beyond == series.passed.end() || beyond == series.passed.begin()) return "";
  const Result* fitting = *std::prev(beyond);
  const Speedup change = speedup_over(*crowded, *fitting).value();
  std::string outcome = fmt::format("and gain nothing clear over {}", fitting->threads);
  if (change.clear) {
    const char* cause =
        fitting->threads < cores ? "those left cores idle" : "smaller shares even out the load";
    if (change.ratio < 1) cause = "switching costs time";
    outcome = fmt::format("and are {} than {}: {}", change.text(), fitting->threads, cause);
  }
  return fmt::format(" {} take turns on {}, {}.", count_of(crowded->threads, "thread"),
                     count_of(cores, "core"), outcome);
}

}  // namespace

void describe_thread_sweep(const SweepData& data, ScalingChart& chart) {
  const CpuInfo& cpu = data.report.machine.cpu;
  chart.captions.subtitle =
      "Speed-up over serial code of the same level, and that divided by the threads.";
  chart.x_title = "Threads";
  chart.marks = {{1.0 * cpu.physical_cores, count_of(cpu.physical_cores, "physical core")},
                 {1.0 * cpu.logical_cores, count_of(cpu.logical_cores, "logical core")}};
  if (cpu.allowed_cores < cpu.logical_cores) {
    chart.marks.push_back({1.0 * cpu.allowed_cores, count_of(cpu.allowed_cores, "allowed core")});
  }

  Graph speedups{"Speed-up", Quantity::ratio, true};
  Graph efficiencies{"Efficiency", Quantity::share};
  const int cores = std::min(cpu.physical_cores, cpu.allowed_cores);
  for (const Series& series : data.series) {
    const Result* reference = reference_for(data, series);
    if (reference == nullptr) {
      chart.findings.push_back(
          series.name +
          " has no speed-up to draw: that needs a serial run, or one thread, that finishes.");
      continue;
    }
    Curve speedup = series.curve();
    Curve efficiency = series.curve();
    for (const Result* result : series.passed) {
      const double ratio = median_time(*reference) / median_time(*result);
      speedup.points.push_back(data.point(result->threads, ratio, *result));
      speedup.points.back().tooltip.push_back("Efficiency " +
                                              format_percent(ratio / result->threads));
      efficiency.points.emplace_back(speedup.points.back()).y /= result->threads;
    }
    const std::optional<double> share = fit_serial_share(speedup, cores);
    if (share)
      speedups.curves.push_back(
          amdahl_curve(*share, chart.x_least, std::min(chart.x_most, 1.0 * cores)));
    speedups.curves.push_back(std::move(speedup));
    efficiencies.curves.push_back(std::move(efficiency));
    chart.findings.push_back(on_best(series, *reference) + (share ? on_amdahl(*share) : "") +
                             on_crowding(series, cpu.allowed_cores));
  }
  const double least = chart.x_least;
  const double most = chart.x_most;
  speedups.curves.push_back({"Ideal", CurveKind::ideal, {}, 0, {{least, least}, {most, most}}});
  efficiencies.curves.push_back({"Ideal", CurveKind::ideal, {}, 0, {{least, 1}, {most, 1}}});
  chart.graphs = {std::move(speedups), std::move(efficiencies)};
}

}  // namespace speedlab
