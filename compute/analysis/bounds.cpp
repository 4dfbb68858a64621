#include "compute/analysis/bounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// The limits of the processor that a result ran on.
struct Ceiling {
  double bandwidth;
  double operations;
  Index cache;
};

Ceiling ceiling_for(const Report& report, const Result& result) {
  const Limits& limits = report.machine.limits;
  if (result.job.backend == Backend::cuda) {
    return {limits.gpu_bandwidth, limits.gpu_operations,
            report.gpu() != nullptr ? report.gpu()->cache : 0};
  }
  return {std::min(limits.cpu_bandwidth, limits.core_bandwidth * result.threads),
          std::min(limits.cpu_operations, limits.core_operations * result.threads),
          report.machine.cpu.caches.last_level};
}

std::string share_of(double rate, double limit, const char* name) {
  // The limits are measurements too, and can be passed by a little.
  return fmt::format("{} the measured {}",
                     rate < limit ? format_percent(rate / limit) + " of" : "at", name);
}

std::string processor_bound(double operations, double bytes, const Ceiling& ceiling, Seconds time) {
  if (ceiling.bandwidth <= 0 || ceiling.operations <= 0) return "";
  if (operations / ceiling.operations >= bytes / ceiling.bandwidth) {
    const double rate = operations / time.count();
    // So far below its limit, code is held back by something else, such as missing the cache.
    return (rate < 0.05 * ceiling.operations ? "compute-bound at best: " : "compute-bound: ") +
           share_of(rate, ceiling.operations, "integer rate");
  }
  const double rate = bytes / time.count();
  if (bytes <= static_cast<double>(ceiling.cache))
    return "fits in cache: " + format_rate(rate, "B");
  return "memory-bound: " + share_of(rate, ceiling.bandwidth, "bandwidth");
}

bool shares_cores(const Report& report, const Result& result) {
  const int cores = report.machine.cpu.allowed_cores;
  // A report of version 1.0 counts the whole machine's load, other jobs' cores included.
  if (result.other_load > cores) return false;
  return result.other_load + std::min(result.threads, cores) > cores + 0.3;
}

}  // namespace

std::string bound_of(const Report& report, const Result& result) {
  const Level* level = report.workload.find_level(result.job.level);
  if (!result.measurement || level == nullptr || !level->effort) return "";
  const Measurement& measurement = *result.measurement;
  const double operations = level->effort->operations.at(result.job.input);
  const double bytes = level->effort->bytes.at(result.job.input);
  const Duration kernel = measurement.kernel_time.value_or(measurement.time.median);
  if (kernel < std::chrono::microseconds(20)) return "too short to reach any limit";

  std::string bound = processor_bound(operations, bytes, ceiling_for(report, result), kernel);
  const double bus = report.machine.limits.bus_bandwidth;
  if (!measurement.copy_time || *measurement.copy_time <= kernel || bus <= 0 || bytes == 0)
    return bound;
  // The bus carries both directions at once, so the inputs set its limit.
  const double inbound = report.workload.bytes_copied_in(result.job.input.size) /
                         Seconds(measurement.time.median).count();
  return "bus-bound: " + share_of(inbound, bus, "bus speed") +
         (bound.empty() ? "" : "; kernel " + bound);
}

std::vector<std::pair<std::string, std::string>> describe_limits(const Limits& limits) {
  std::vector<std::pair<std::string, std::string>> lines;
  const auto add_cpu = [&](const char* name, double all, double one, const char* unit) {
    if (all > 0)
      lines.emplace_back(
          name, fmt::format("{} ({} on one core)", format_rate(all, unit), format_rate(one, unit)));
  };
  const auto add_gpu = [&](const char* name, double rate, const char* unit) {
    if (rate > 0) lines.emplace_back(name, format_rate(rate, unit));
  };
  add_cpu("CPU memory", limits.cpu_bandwidth, limits.core_bandwidth, "B");
  add_cpu("CPU integers", limits.cpu_operations, limits.core_operations, "op");
  add_gpu("GPU memory", limits.gpu_bandwidth, "B");
  add_gpu("GPU integers", limits.gpu_operations, "op");
  add_gpu("Bus to GPU", limits.bus_bandwidth, "B");
  return lines;
}

std::vector<std::string> warnings_of(const Report& report) {
  Index unsteady = 0;
  double widest = 0;
  double load = 0;
  for (const Result& result : report.results) {
    if (!result.measurement) continue;
    const double spread = spread_of(*result.measurement);
    if (spread > wide_spread) ++unsteady;
    widest = std::max(widest, spread);
    if (shares_cores(report, result)) load = std::max(load, result.other_load);
  }

  std::vector<std::string> warnings;
  if (report.machine.debug_build) {
    warnings.emplace_back(
        "Warning: this is a debug build, whose times say little about real code.");
  }
  if (load > 0) {
    warnings.push_back(fmt::format(
        "Warning: other programs kept up to {:.1f} cores busy. Close them and run again.", load));
  }
  if (unsteady > 0) {
    warnings.push_back(fmt::format("Warning: {} varied by up to ±{} from run to run.",
                                   count_of(unsteady, "result"), format_percent(widest)));
  }
  return warnings;
}

}  // namespace speedlab
