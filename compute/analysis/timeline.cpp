#include "compute/analysis/timeline.hpp"

#include <fmt/format.h>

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
    const bool on_gpu = on_device(backend) && lane < gpu_lanes.size();
    lanes.push_back({on_gpu ? gpu_lanes.at(lane) : fmt::format("Thread {}", lane)});
  }
  for (const Span& span : trace.spans) {
    double& busy = lanes.at(static_cast<std::size_t>(span.lane)).busy;
    busy = std::min(1.0, busy + (span.end - span.begin) / trace.length);
  }
  return lanes;
}

Claim on_threads(const std::vector<TimelineLane>& lanes, int cores) {
  if (lanes.size() == 1) return claim::OneThread{};
  if (std::ssize(lanes) > cores) return claim::TakingTurns{std::ssize(lanes), cores};
  const auto [idlest, busiest] = std::ranges::minmax(lanes, {}, &TimelineLane::busy);
  double busy = 0;
  for (const TimelineLane& lane : lanes) busy += lane.busy / static_cast<double>(lanes.size());
  if (busiest.busy < 0.5) return claim::LittleWork{busy};
  // This is a single run, so only a large difference counts.
  if (busiest.busy - idlest.busy < 0.15) return claim::EvenLoad{busy};
  return claim::UnevenLoad{idlest.busy, busiest.busy};
}

Claim on_streams(const Trace& trace) {
  std::vector<Interval> all;
  std::vector<Interval> copies;
  std::vector<Interval> kernels;
  Duration in_turn{};
  for (const Span& span : trace.spans) {
    all.push_back({span.begin, span.end});
    (span.work == Work::kernel ? kernels : copies).push_back(all.back());
    in_turn += span.end - span.begin;
  }
  if (trace.joined && in_turn <= trace.length) {
    const Duration computing = union_length(kernels);
    return claim::GpuLanes{(in_turn - computing) / trace.length, computing / trace.length, false};
  }
  return claim::GpuLanes{union_length(copies) / trace.length, union_length(kernels) / trace.length,
                         in_turn - union_length(all) > 0.05 * trace.length};
}

Claim claim_of_trace(const Result& result, const std::vector<TimelineLane>& lanes, int cores) {
  const Trace& trace = result.trace.value();
  const Claim seen = on_device(result.job.backend) ? on_streams(trace) : on_threads(lanes, cores);
  const double stretch = trace.length / median_time(result);
  if (stretch < 1.5 || lanes.size() == 1) return seen;
  // Threads that would not fill even the usual time have too little work in any run.
  const bool holds_anyway = std::holds_alternative<claim::LittleWork>(seen) &&
                            stretch * std::ranges::max(lanes, {}, &TimelineLane::busy).busy < 0.5;
  return holds_anyway ? seen : claim::UntypicalTrace{&result};
}

}  // namespace

std::vector<const Result*> compared_traces(const Report& report, const Result& result) {
  if (result.job.own_options.empty()) return {&result};
  std::vector<const Result*> compared;
  for (const Result& other : report.results) {
    if (!other.trace || other.job.input != result.job.input) continue;
    Job job = other.job;
    job.own_options = result.job.own_options;
    if (job == result.job) compared.push_back(&other);
  }
  return compared;
}

std::string variant_label(const Report& report, const Result& result) {
  if (!result.job.code.empty()) return runs_on_label(result);
  return level_title(report.workload, result.job.level) + " " + runs_on_label(result);
}

TimelineChart timeline_chart(const Report& report, const Result& result) {
  const Trace& trace = result.trace.value();
  const Backend backend = result.job.backend;
  const std::vector<TimelineLane> lanes = lanes_of(trace, backend);
  Duration scale{};
  for (const Result* other : compared_traces(report, result))
    scale = std::max(scale, other->trace->length);
  return {
      {problem_title(report.workload, result.job.input.size),
       variant_label(report, result) +
           (is_threaded(backend) ? ". Filled is busy or held up by a lock, and pale is idle."
                                 : ". Filled is busy, and pale is waiting."),
       fmt::format("{} · one traced run of {}, outside the timings",
                   origin_label(report, result.job.input.options), format_duration(trace.length))},
      backend,
      trace,
      lanes,
      claim_of_trace(result, lanes, report.machine.cpu.allowed_cores),
      fmt::format("{}: {} in this run; the median is {}", runs_on_label(result),
                  format_duration(trace.length), format_duration(median_time(result))),
      scale};
}

}  // namespace speedlab
