#include "compute/analysis/timeline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "compute/model/statistics.hpp"

namespace speedlab {
namespace {

std::vector<TimelineLane> lanes_of(const Trace& trace, Backend backend) {
  constexpr std::array gpu_lanes{"Copy in", "Kernel", "Copy out"};
  std::vector<TimelineLane> lanes;
  for (std::size_t lane = 0; lane < static_cast<std::size_t>(trace.lanes); ++lane) {
    const bool on_gpu = backend == Backend::cuda && lane < gpu_lanes.size();
    lanes.push_back({on_gpu ? gpu_lanes.at(lane) : fmt::format("Thread {}", lane)});
  }
  for (const Span& span : trace.spans) {
    double& busy = lanes.at(static_cast<std::size_t>(span.lane)).busy;
    busy = std::min(1.0, busy + (span.end - span.begin) / trace.length);
  }
  return lanes;
}

std::string on_threads(const std::vector<TimelineLane>& lanes, int cores) {
  if (lanes.size() == 1) return "One thread does all the work.";
  const auto [idlest, busiest] = std::ranges::minmax(lanes, {}, &TimelineLane::busy);
  double busy = 0;
  for (const TimelineLane& lane : lanes) busy += lane.busy / static_cast<double>(lanes.size());
  if (std::ssize(lanes) > cores) {
    return fmt::format(
        "{} threads take turns on {}, so a span includes the time that its thread waited for a "
        "core.",
        lanes.size(), count_of(cores, "core"));
  }
  // This is a single run, so only a large difference counts.
  if (busiest.busy - idlest.busy < 0.15) {
    return fmt::format("The load is even: the threads are busy {} of the time.",
                       format_percent(busy));
  }
  return fmt::format(
      "The load is uneven: the idlest thread is busy {} of the time and the busiest {}. Together "
      "they wait {}.",
      format_percent(idlest.busy), format_percent(busiest.busy), format_percent(1 - busy));
}

std::string on_streams(const Trace& trace, const std::vector<TimelineLane>& lanes) {
  std::vector<Interval> intervals;
  Duration in_turn{};
  for (const Span& span : trace.spans) {
    intervals.push_back({span.begin, span.end});
    in_turn += span.end - span.begin;
  }
  const Duration saved = in_turn - union_length(intervals);
  std::vector<std::string> shares;
  shares.reserve(lanes.size());
  for (const TimelineLane& lane : lanes)
    shares.push_back(lane.name + " " + format_percent(lane.busy));
  return fmt::format("Shares of the time: {}. {}", fmt::join(shares, ", "),
                     saved > 0.05 * trace.length
                         ? "The lanes overlap for " + format_duration(saved) + "."
                         : "They run one after another.");
}

}  // namespace

std::string variant_label(const Report& report, const Result& result) {
  if (!result.job.code.empty()) return runs_on_label(result);
  return level_title(report.workload, result.job.level) + " " + runs_on_label(result);
}

TimelineChart timeline_chart(const Report& report, const Result& result) {
  const Trace& trace = result.trace.value();
  const Backend backend = result.job.backend;
  const std::string options = options_label(result.job.input.options);
  const std::vector<TimelineLane> lanes = lanes_of(trace, backend);
  return {{problem_title(report.workload, result.job.input.size),
           variant_label(report, result) + ". Filled is busy, and pale is waiting.",
           fmt::format("{}{} · one traced run of {}, outside the timings", origin_label(report),
                       options.empty() ? "" : " · " + options, format_duration(trace.length))},
          backend,
          trace,
          lanes,
          backend == Backend::cuda ? on_streams(trace, lanes)
                                   : on_threads(lanes, report.machine.cpu.allowed_cores)};
}

}  // namespace speedlab
