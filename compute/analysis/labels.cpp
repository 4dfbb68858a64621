#include "compute/analysis/labels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "compute/analysis/device.hpp"
#include "compute/analysis/option_words.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// CUDA does not tell. Of compute capability 7.5, the GTX 16, MX and T400 to T2000 cards have none,
/// and run the same instructions on other units.
bool has_tensor_cores(const GpuInfo& gpu) {
  if (gpu.capability != 75) return gpu.capability >= 70;
  const std::string words = " " + gpu.name + " ";
  return std::ranges::any_of(
      std::array{"RTX", " T4 ", " T4G ", " T4-", " T10 ", " T40 "},
      [&](const char* model) { return words.find(model) != std::string::npos; });
}

std::string summary_with(const Level& level, GpuAids aids) {
  return join_parts({level.summary, aids.tensor_cores ? "tensor cores" : "",
                     aids.pinned_copies ? "pinned copies" : ""},
                    ", ");
}

std::string shortened_for_bar(const std::string& name) {
  constexpr int longest = 32;  // A bar's label must leave room for the bar.
  const std::string start = fmt::format("{:.{}}", name, longest);
  return start == name ? name : start + "…";
}

/// `label` names the back end, or its device too.
std::string with_launch(std::string label, const Result& result) {
  if (is_threaded(result.job.backend)) {
    label += ", " + count_of(result.threads, "thread");
    if (result.job.threads != result.threads) {
      label += " of " + group_digits(result.job.threads.value_or(1));
    }
  }
  if (has_ranks(result.job.backend)) label += ", " + launch_label(result);
  if (result.block) label += ", block " + result.block->text("×");
  if (!result.job.code.empty()) return code_label(result.job) + ": " + label;
  return label + own_options_label(result.job);
}

}  // namespace

std::string join_parts(std::vector<std::string> parts, const char* separator) {
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string size_label(const Workload& workload, Index size) {
  if (workload.size.largest == 1) return "fixed size";
  return workload.size.shape == Shape::square ? fmt::format("{0} × {0}", group_digits(size))
                                              : workload.size.name + " = " + format_count(size);
}

std::string options_label(const Options& options) {
  std::string label;
  for (const auto& [name, value] : options) {
    label += fmt::format("{}{}: {}", label.empty() ? "" : ", ", name,
                         option_values_in_words(name, group_digits(value)));
  }
  return label;
}

std::string input_label(const Workload& workload, const Input& input) {
  return join_parts({size_label(workload, input.size), options_label(input.options)}, ", ");
}

std::string problem_title(const Workload& workload, Index size) {
  return workload.title + ", " + size_label(workload, size);
}

std::string level_title(const Workload& workload, const std::string& level) {
  const Level* known = workload.find_level(level);
  return known != nullptr ? known->title : level;
}

std::string level_summary(const Level& level) { return summary_with(level, level.gpu_aids); }

std::string level_summary(const Level& level, const Report& report) {
  if (!has_device(report)) return level.summary;
  GpuAids aids = level.gpu_aids;
  aids.tensor_cores &=
      report.plan.uses(Backend::cuda) && report.gpu() != nullptr && has_tensor_cores(*report.gpu());
  return summary_with(level, aids);
}

std::string own_options_label(const Job& job) {
  std::string label;
  for (const auto& [name, value] : job.own_options) label += ", " + value;
  return label;
}

std::string code_label(const Job& job) {
  const std::string name = shortened_for_bar(job.code);
  return job.attempt == 0 ? name : fmt::format("{}, attempt {}", name, job.attempt);
}

const char* worker_noun(Backend backend) { return has_ranks(backend) ? "rank" : "thread"; }

std::string launch_label(const Result& result) {
  if (!has_ranks(result.job.backend)) return count_of(result.threads, "thread");
  std::string label = count_of(result.ranks, "rank");
  if (result.job.threads) label += " × " + count_of(result.threads, "thread");
  return result.hosts > 1 ? label + " on " + count_of(result.hosts, "host") : label;
}

std::string runs_on_label(const Result& result) {
  return with_launch(std::string(title_of(result.job.backend)), result);
}

std::string runs_on_label(const Report& report, const Result& result) {
  const std::optional<Device> device = device_of(report, result.job.backend);
  if (result.job.backend != Backend::opencl || !device || !result.job.code.empty())
    return runs_on_label(result);
  return with_launch("OpenCL on " + shortened_for_bar(device->name), result);
}

std::string status_label(const Result& result) {
  switch (result.status()) {
    case Status::passed:
      return "Test PASSED";
    case Status::checked:
      return "Checked";
    case Status::wrong:
      return "Test FAILED";
    case Status::lucky:
      return "Lucky";
    case Status::stopped:
      return "Stopped";
    case Status::skipped:
      return "Skipped";
    case Status::cancelled:
      return "Cancelled";
    case Status::unavailable:
      return "Unavailable";
    case Status::pending:
      return "";
    case Status::failed:
      break;
  }
  return "Error";
}

std::string unchecked_label(const Result& result) {
  std::string label;
  for (const Check& check : result.unchecked) {
    const char* before_later = &check == &result.unchecked.back() ? " or " : ", ";
    label += label.empty() ? "not checked for " : before_later;
    label += sought_by(check);
  }
  return label;
}

std::string unchecked_list(const Result& result) {
  std::string list;
  for (const Check check : result.unchecked) list = join_parts({list, id_of(check)}, ", ");
  return list;
}

std::string advice_on(const Report& report, const Result& result) {
  if (has_ranks(result.job.backend)) {
    const std::string& advice = report.machine.mpi.advice;
    const bool is_said = result.message.find(advice) != std::string::npos;
    return result.status() == Status::unavailable && !is_said ? advice : "";
  }
  const bool lacked_gpu = result.status() == Status::unavailable && result.job.code.empty() &&
                          on_device(result.job.backend);
  if (!lacked_gpu) return "";
  const Machine& machine = report.machine;
  return join_parts(
      {result.job.backend == Backend::cuda ? machine.cuda.advice : "", machine.opencl.advice}, " ");
}

double spread_of(const Measurement& measurement) {
  const Statistics& time = measurement.time;
  return (time.upper_quartile - time.lower_quartile) / 2 / time.median;
}

std::string part_label(double share) { return share < 0.995 ? format_percent(share) : "over 99%"; }

std::string cpu_label(const CpuInfo& cpu) {
  std::string label = cpu.name + ", " + count_of(cpu.physical_cores, "core");
  if (cpu.logical_cores > cpu.physical_cores) {
    label += fmt::format(" ({} logical)", cpu.logical_cores);
  }
  if (cpu.allowed_cores < cpu.logical_cores) {
    label += fmt::format(", {} allowed", cpu.allowed_cores);
  }
  return label;
}

std::string hardware_label(const Report& report) {
  const std::string& host = report.machine.host;
  std::string devices = gpu_name_of(report);
  const std::optional<Device> opencl = device_of(report, Backend::opencl);
  if (report.plan.uses(Backend::opencl) && opencl && opencl->name != devices)
    devices = join_parts({devices, "OpenCL device " + opencl->name}, " · ");
  return join_parts({(host.empty() ? "" : host + ": ") + cpu_label(report.machine.cpu),
                     devices.empty() ? "no GPU" : devices,
                     report.plan.uses(Backend::mpi) ? report.machine.mpi.name : ""},
                    " · ");
}

std::string origin_label(const Report& report) {
  if (!report.recording) return hardware_label(report);
  return fmt::format("Recorded {:.10} on {}", report.date, hardware_label(report));
}

std::string origin_label(const Report& report, const Options& options) {
  return join_parts({origin_label(report), options_label(options)}, " · ");
}

}  // namespace speedlab
