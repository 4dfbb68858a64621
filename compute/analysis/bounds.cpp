#include "compute/analysis/bounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

std::string share_of(double share, const char* name) {
  return fmt::format("{} the measured {}", share < 1 ? format_percent(share) + " of" : "at", name);
}

/// The limit that would take longest over the result's work, and the share of it that is reached.
struct Demand {
  claim::Resource resource;
  double share;
  std::optional<double> rate_in_cache{};
};

constexpr double most_of_a_limit = 0.6;

bool is_too_short(const Result& result) {
  return computing_time(result) < std::chrono::microseconds(20);
}

std::optional<Demand> processor_demand(const Report& report, const Result& result,
                                       const Effort& effort) {
  const Ceiling ceiling = ceiling_for(report, result);
  if (ceiling.bandwidth <= 0 || ceiling.operations <= 0) return std::nullopt;
  const double time = Seconds(computing_time(result)).count();
  const double bytes = effort.bytes_at(result.job.input);
  const double computing = effort.operations.at(result.job.input) / ceiling.operations / time;
  const double moving = bytes / ceiling.bandwidth / time;
  if (computing >= moving) return Demand{claim::Resource::arithmetic, computing};
  const auto held = static_cast<double>(
      report.workload.buffer_bytes(result.job.input.size, result.job.input.options));
  if (std::min(bytes, held) > static_cast<double>(ceiling.cache))
    return Demand{claim::Resource::memory, moving};
  return Demand{claim::Resource::memory, moving, bytes / time};
}

/// For a result that copies for longer than it computes.
std::optional<double> share_of_bus(const Report& report, const Result& result,
                                   const Effort& effort) {
  const double bus = ceiling_for(report, result).copying;
  if (result.measurement()->copy_time <= computing_time(result) || bus <= 0 ||
      effort.bytes_at(result.job.input) == 0)
    return std::nullopt;
  // The bus carries both directions at once, so the inputs set its limit.
  return report.workload.bytes_copied_in(result.job.input.size, result.job.input.options) /
         Seconds(median_time(result)).count() / bus;
}

std::string demand_text(const Demand& demand, Counts counts) {
  if (demand.rate_in_cache) return "fits in cache: " + format_rate(*demand.rate_in_cache, "B");
  if (demand.resource == claim::Resource::arithmetic && counts == Counts::other_units)
    return "not measured for the units that it runs on";
  if (counts == Counts::textbook && demand.share > far_above_a_limit)
    return "unknown, since it is faster than the machine could be";
  // So far below its limit, code is held back by something else, such as missing the cache.
  if (demand.resource == claim::Resource::memory) {
    return (demand.share < 0.25 ? "memory-bound at best: " : "memory-bound: ") +
           share_of(demand.share, "bandwidth");
  }
  return (demand.share < 0.05 ? "compute-bound at best: " : "compute-bound: ") +
         share_of(demand.share, "integer rate");
}

std::string demand_sentence(const Report& report, const Result& result, const Demand& demand) {
  const Counts counts = counts_of(report, result);
  const bool is_arithmetic = demand.resource == claim::Resource::arithmetic;
  const std::string basis =
      counts == Counts::textbook ? ", going by " + borrowed_counts_label(report) : "";
  if (demand.rate_in_cache) {
    return fmt::format("Its data fit in the cache, and move at {}{}.",
                       format_rate(*demand.rate_in_cache, "B"), basis);
  }
  if (is_arithmetic && counts == Counts::other_units) return "";
  if (counts == Counts::textbook && demand.share > far_above_a_limit) {
    return fmt::format("It does less work than {} say, so its share of the limit is not known.",
                       borrowed_counts_label(report));
  }
  return fmt::format("It reaches {}the {} that was measured for {}{}.",
                     demand.share < 1 ? format_percent(demand.share) + " of " : "",
                     is_arithmetic ? "speed of arithmetic" : "memory bandwidth",
                     limited_processor(report, result), basis);
}

/// The counts by which the result comes least near to a limit.
Demand least_demand(const Report& report, const Result& result, Demand least) {
  for (const Level& level : report.workload.levels) {
    const auto demand = level.effort ? processor_demand(report, result, *level.effort) : least;
    if (demand && demand->share < least.share) least = *demand;
  }
  return least;
}

}  // namespace

int cores_for(const Machine& machine, const Result& result) {
  return std::max(1, machine.cpu.allowed_cores) * result.hosts;
}

bool has_crowded_ranks(const Machine& machine, const Result& result) {
  return has_ranks(result.job.backend) && result.workers() > cores_for(machine, result);
}

std::optional<double> communication_share(const Result& result) {
  const std::optional<Duration> time = result.measurement().value().communication_time;
  return time ? std::optional(std::min(1.0, *time / median_time(result))) : std::nullopt;
}

bool shares_cores(const Machine& machine, const Result& result) {
  const int cores = machine.cpu.allowed_cores;
  // A report of version 1.0 counts the whole machine's load, other jobs' cores included.
  if (result.other_load > cores) return false;
  return result.other_load + std::min(result.workers() / result.hosts, cores) > cores + 0.3;
}

Ceiling ceiling_for(const Report& report, const Result& result) {
  const Limits& limits = report.machine.limits;
  const Index cache = device_of(report, result.job.backend).value_or(Device{}).cache;
  switch (result.job.backend) {
    case Backend::cuda:
      return {limits.gpu_bandwidth, limits.gpu_operations, cache, limits.bus_bandwidth};
    case Backend::opencl:
      return {limits.opencl_bandwidth, limits.opencl_operations, cache,
              limits.opencl_bus_bandwidth};
    case Backend::serial:
    case Backend::openmp:
    case Backend::threads:
    case Backend::mpi:
      break;
  }
  return {std::min(limits.cpu_bandwidth * result.hosts, limits.core_bandwidth * result.workers()),
          std::min(limits.cpu_operations * result.hosts, limits.core_operations * result.workers()),
          report.machine.cpu.caches.last_level * result.hosts};
}

std::string limited_processor(const Report& report, const Result& result) {
  if (result.job.backend == Backend::opencl &&
      (runs_on_cpu_device(report) || report.plan.uses(Backend::cuda)))
    return "the OpenCL device";
  if (on_device(result.job.backend)) return "the GPU";
  return count_of(std::clamp(result.workers(), 1, cores_for(report.machine, result)), "core");
}

bool copies_cross_bus(const Report& report, const Result& result) {
  return !device_of(report, result.job.backend).value_or(Device{}).shares_memory;
}

Counts counts_of(const Report& report, const Result& result) {
  const Level* level = report.workload.find_level(result.job.level);
  if (level != nullptr && level->effort) return Counts::own;
  // OpenCL cannot reach the tensor cores, and so does the textbook's arithmetic.
  if (level != nullptr && level->gpu_aids.tensor_cores && result.job.backend == Backend::opencl)
    return Counts::textbook;
  return result.job.level == tuned_level ? Counts::other_units : Counts::textbook;
}

const Effort* effort_of(const Report& report, const Result& result) {
  const Level* level = report.workload.find_level(result.job.level);
  if (level != nullptr && !level->effort) level = report.workload.find_level(textbook_level);
  return result.measurement() && level != nullptr && level->effort ? &*level->effort : nullptr;
}

std::string borrowed_counts_label(const Report& report) {
  return report.plan.lab ? "the reference's counts" : "the textbook's counts";
}

Duration computing_time(const Result& result) {
  return result.measurement()->kernel_time.value_or(median_time(result));
}

std::optional<double> copy_share(const Result& result) {
  const Measurement& measurement = result.measurement().value();
  if (!measurement.copy_time || !measurement.kernel_time) return std::nullopt;
  // Events make short parts longer than they are in the whole.
  const Duration parts = *measurement.copy_time + *measurement.kernel_time;
  return *measurement.copy_time / std::max(parts, median_time(result));
}

std::string bound_of(const Report& report, const Result& result) {
  const Effort* effort = effort_of(report, result);
  if (effort == nullptr) return "";
  if (is_too_short(result)) return "too short to reach any limit";
  const std::optional<Demand> demand = processor_demand(report, result, *effort);
  const Counts counts = counts_of(report, result);
  std::string bound = demand ? demand_text(*demand, counts) : "";
  if (demand && counts == Counts::textbook) bound += " by " + borrowed_counts_label(report);
  const std::optional<double> bus = share_of_bus(report, result, *effort);
  if (!bus) return bound;
  const bool has_bus = copies_cross_bus(report, result);
  return (*bus < most_of_a_limit || !has_bus ? "copying: " : "bus-bound: ") +
         share_of(*bus, has_bus ? "bus speed" : "copy speed") +
         (bound.empty() ? "" : "; kernel " + bound);
}

std::string bound_sentences(const Report& report, const Result& result) {
  const Effort* effort = effort_of(report, result);
  if (effort == nullptr) return "";
  if (is_too_short(result)) return "It is too short to reach any of this machine's limits.";
  const std::optional<Demand> demand = processor_demand(report, result, *effort);
  std::string words = demand ? demand_sentence(report, result, *demand) : "";
  if (const std::optional<double> bus = share_of_bus(report, result, *effort)) {
    if (!words.empty()) words += " That leaves out the copies. ";
    words += fmt::format("With its copies, it runs at {}the measured speed of {}.",
                         *bus < 1 ? format_percent(*bus) + " of " : "",
                         copies_cross_bus(report, result) ? "the bus" : "copying");
  }
  return words;
}

std::optional<claim::AtLimit> limit_reached(const Report& report, const Result& result) {
  const Effort* effort = effort_of(report, result);
  if (effort == nullptr || is_too_short(result)) return std::nullopt;
  std::optional<Demand> demand = processor_demand(report, result, *effort);
  const Counts counts = counts_of(report, result);
  if (demand && counts == Counts::textbook) demand = least_demand(report, result, *demand);
  if (demand && counts == Counts::other_units && demand->resource == claim::Resource::arithmetic)
    demand.reset();
  if (const auto bus = share_of_bus(report, result, *effort))
    demand = Demand{claim::Resource::bus, *bus};
  // Far above a limit, that limit does not apply: data is in a cache, or work is skipped.
  if (!demand || demand->rate_in_cache || demand->share < most_of_a_limit ||
      demand->share > far_above_a_limit)
    return std::nullopt;
  return claim::AtLimit{&result, demand->resource, demand->share};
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
  add_gpu("OpenCL memory", limits.opencl_bandwidth, "B");
  add_gpu("OpenCL ints", limits.opencl_operations, "op");
  add_gpu("OpenCL copies", limits.opencl_bus_bandwidth, "B");
  if (limits.mpi_latency > 0)
    lines.emplace_back("MPI latency", format_duration(Seconds(limits.mpi_latency)));
  add_gpu("MPI messages", limits.mpi_bandwidth, "B");
  return lines;
}

std::vector<std::string> warnings_of(const Report& report) {
  Index unsteady = 0;
  double widest = 0;
  double load = 0;
  const Result* crowded = nullptr;
  for (const Result& result : report.results) {
    if (!result.measurement()) continue;
    const double spread = spread_of(*result.measurement());
    if (spread > wide_spread) ++unsteady;
    widest = std::max(widest, spread);
    if (shares_cores(report.machine, result)) load = std::max(load, result.other_load);
    if (crowded == nullptr && has_crowded_ranks(report.machine, result)) crowded = &result;
  }

  std::vector<std::string> warnings;
  if (report.machine.debug_build) {
    warnings.emplace_back(
        "Warning: this is a debug build, whose times say little about real code.");
  }
  if (load > 0) {
    warnings.push_back(fmt::format("Warning: other programs kept up to {:.1f} cores busy.", load));
  }
  if (crowded != nullptr) {
    warnings.push_back(
        fmt::format("Warning: {} take turns on {}, so their times include waiting for a core.",
                    launch_label(*crowded), count_of(cores_for(report.machine, *crowded), "core")));
  }
  if (unsteady > 0) {
    warnings.push_back(fmt::format("Warning: {} varied by up to ±{} from run to run.",
                                   count_of(unsteady, "result"), format_percent(widest)));
  }
  return warnings;
}

}  // namespace speedlab
