#include "compute/diagnosis/gpu_tallies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compute/base/quantities.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

struct WorkSums {
  double launches = 0;
  double threads = 0;
  double barriers = 0;
  double operations = 0;
  double active_operations = 0;  ///< Each as often as it had active lanes.
  worker::SiteCounts global{};
  worker::SiteCounts shared{};
  double global_atomics = 0;
  double shared_atomics = 0;
  double bus_bytes = 0;
  bool is_cut_short = false;

  void add(const GpuSite& site) {
    const worker::SiteCounts& counts = site.counts;
    operations += counts.operations;
    active_operations += counts.operations * counts.lanes / counts.runs;
    if (site.is_atomic()) {
      (site.is_shared() ? shared_atomics : global_atomics) += counts.lanes;
    } else if (site.is_access()) {
      (site.is_shared() ? shared : global).add(counts, 1);
    }
  }
};

WorkSums work_sums_of(const GpuWork& work) {
  WorkSums sums;
  for (const GpuLaunches& launches : work.launches) {
    sums.launches += launches.counts.launches;
    sums.threads += launches.threads();
    sums.barriers += launches.counts.barriers;
    sums.is_cut_short = sums.is_cut_short || launches.counts.is_cut_short != 0;
    for (const GpuSite& site : launches.sites) sums.add(site);
  }
  for (const GpuCopies& copies : work.copies)
    sums.bus_bytes += copies.route == worker::Route::on_device ? 0 : copies.bytes;
  return sums;
}

struct KernelResources {
  std::string name;
  Index registers = 0;
  Index spilled_bytes = 0;
  Index stack_bytes = 0;
  Index shared_bytes = 0;
};

/// Leaves `number` as it is unless the line has one before `unit`, as in "Used 14 registers".
void read_number_before(std::string_view line, std::string_view unit, Index& number) {
  const std::size_t end = line.find(unit);
  if (end == std::string::npos || end == 0) return;
  std::from_chars(line.data() + line.rfind(' ', end - 1) + 1, line.data() + end, number);
}

/// From the lines that ptxas prints for each kernel, up to the one that begins with "Used".
std::vector<KernelResources> kernels_in_log(const std::string& log) {
  std::vector<KernelResources> kernels;
  bool is_open = false;
  for (const std::string& line : split_at(log, "\n")) {
    if (line.starts_with("ptxas info") && line.find("entry function '") != std::string::npos) {
      const std::size_t first = line.find('\'') + 1;
      kernels.push_back({kernel_name(line.substr(first, line.find('\'', first) - first))});
      is_open = true;
    } else if (is_open) {
      KernelResources& kernel = kernels.back();
      read_number_before(line, " bytes stack frame", kernel.stack_bytes);
      read_number_before(line, " bytes spill stores", kernel.spilled_bytes);
      read_number_before(line, " registers", kernel.registers);
      read_number_before(line, " bytes smem", kernel.shared_bytes);
      is_open = kernel.registers == 0;
    }
  }
  return kernels;
}

/// Its launches with the most threads, or null.
const GpuLaunches* largest_launches_of(const std::string& kernel, const GpuWork& work) {
  const GpuLaunches* largest = nullptr;
  for (const GpuLaunches& one : work.launches) {
    if (one.kernel == kernel && (largest == nullptr || one.threads() > largest->threads()))
      largest = &one;
  }
  return largest;
}

void remark_on_local_memory(const KernelResources& kernel, Diagnosis& diagnosis) {
  // A few words are usual, and sin and printf take as many for themselves.
  constexpr Index usual_bytes = 64;
  if (kernel.spilled_bytes > usual_bytes) {
    diagnosis.remarks.push_back(fmt::format(
        "“{}” spills {} of each thread's registers to local memory, which is as slow as global "
        "memory. Keep fewer values at once, or loosen its __launch_bounds__.",
        kernel.name, format_bytes(kernel.spilled_bytes)));
  } else if (kernel.stack_bytes > usual_bytes) {
    diagnosis.remarks.push_back(fmt::format(
        "“{}” keeps {} for each thread in local memory, whose accesses are not counted here. An "
        "array stays in registers only if it is small, and nvcc knows each index.",
        kernel.name, format_bytes(kernel.stack_bytes)));
  }
}

}  // namespace

void add_work_tallies(const GpuWork& work, Diagnosis& diagnosis) {
  const WorkSums sums = work_sums_of(work);
  const std::string at_least = sums.is_cut_short ? "at least " : "";
  const auto add = [&](const char* id, const char* title, double value, const std::string& prefix) {
    const Index whole = std::llround(value);
    const bool is_bytes = std::string_view(id).starts_with("bytes");
    diagnosis.tallies.push_back(
        {id, title, std::round(value),
         (whole > 0 ? prefix : "") + (is_bytes ? format_bytes(whole) : group_digits(whole))});
  };
  add("launches", "Launches", sums.launches, "");
  add("threads", "Threads launched", sums.threads, "");
  add("operations", "Operations of whole warps", sums.operations, at_least);
  if (sums.operations > 0) {
    const double lanes = sums.active_operations / sums.operations;
    diagnosis.tallies.push_back(
        {"active-lanes", "Active lanes", lanes, fmt::format("{:.1f} of 32", lanes)});
  }
  add("barriers", "Barriers, in all blocks", sums.barriers, at_least);
  add("bytes-moved", "Global bytes moved", sums.global.cost * worker::sector_bytes, at_least);
  add("bytes-needed", "Global bytes needed", sums.global.bytes, at_least);
  add("passes", "Passes through the banks", sums.shared.cost, at_least);
  add("passes-needed", "Passes needed", sums.shared.least, at_least);
  add("global-atomics", "Atomics in global memory", sums.global_atomics, at_least);
  add("shared-atomics", "Atomics in shared memory", sums.shared_atomics, at_least);
  add("bytes-copied", "Copied across the bus by solve", sums.bus_bytes, "");
}

void add_kernel_tallies(const std::string& nvcc_log, const GpuWork& work,
                        const std::optional<Multiprocessor>& room, Diagnosis& diagnosis) {
  for (const KernelResources& kernel : kernels_in_log(nvcc_log)) {
    const GpuLaunches* launches = largest_launches_of(kernel.name, work);
    if (launches == nullptr && !work.launches.empty()) continue;
    const auto add = [&](const char* id, const char* title, double value, const std::string& text) {
      diagnosis.tallies.push_back({fmt::format("{}:{}", id, kernel.name),
                                   fmt::format("{} of “{}”", title, kernel.name), value, text});
    };
    const Index shared =
        kernel.shared_bytes + (launches != nullptr ? launches->counts.dynamic_shared : 0);
    add("registers", "Registers", static_cast<double>(kernel.registers),
        fmt::format("{} for each thread", kernel.registers));
    add("spills", "Spills", static_cast<double>(kernel.spilled_bytes),
        format_bytes(kernel.spilled_bytes));
    add("shared-memory", "Shared memory", static_cast<double>(shared),
        format_bytes(shared) + (shared > 0 ? " for each block" : ""));
    remark_on_local_memory(kernel, diagnosis);
    if (!room || launches == nullptr) continue;
    const BlockNeeds block{launches->counts.block_threads, static_cast<int>(kernel.registers),
                           shared};
    if (const std::optional<Occupancy> occupancy = occupancy_of(block, *room)) {
      add("occupancy", "Theoretical occupancy", occupancy->share,
          format_percent(occupancy->share) +
              (occupancy->limit.empty() ? "" : ", limited by " + occupancy->limit));
    }
  }
}

}  // namespace speedlab
