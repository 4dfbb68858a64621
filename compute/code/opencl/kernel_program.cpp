#include "compute/code/opencl/kernel_program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/opencl/kernel_errors.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

constexpr Seconds kernel_build_limit{120};

template <class Fits>
int position_where(const Workload& workload, const Fits& fits) {
  const auto found = std::ranges::find_if(workload.parameters, fits);
  return found == workload.parameters.end() ? -1
                                            : static_cast<int>(found - workload.parameters.begin());
}

/// The parameters that cut a problem into portions are those that count its independent items.
KernelGrid kernel_grid_of(const Workload& workload) {
  const auto cut_as = [&](Cut cut) {
    return position_where(workload, [cut](const Parameter& one) { return one.cut == cut; });
  };
  if (cut_as(Cut::last) >= 0) return {.across = cut_as(Cut::last), .less = cut_as(Cut::first)};
  if (workload.size.shape == Shape::line) return {.across = cut_as(Cut::count)};
  const auto is_side = [&](const Parameter& one) {
    return !one.is_buffer() && one.cut == Cut::none && one.amount.text() == workload.size.name;
  };
  return {.across = position_where(workload, is_side), .down = cut_as(Cut::count)};
}

/// A run's flags are for all of its files, and a driver refuses those of g++.
std::string kernel_options(const CodeFile& file) {
  std::vector<std::string> kept;
  for (std::size_t index = 0; index < file.flags.size(); ++index) {
    const std::string& flag = file.flags[index];
    if (flag.starts_with("-D") || flag.starts_with("-cl-") ||
        (index > 0 && file.flags[index - 1] == "-D"))
      kept.push_back(flag);
  }
  return fmt::format("{}", fmt::join(kept, " "));
}

KernelJob kernel_job_for(const WorkloadCode& workload, const CodeFile& file,
                         const KernelTarget& target) {
  KernelJob job;
  job.first_file = fmt::format("{}{}{}.cl", staged_folder, file.folder, staged_stem);
  job.files[job.first_file] = file.source + "\n";
  for (const auto& [path, text] : file.headers) job.files[std::string(staged_folder) + path] = text;
  job.options = kernel_options(file);
  if (target.device != nullptr) {
    job.device = target.index;
    job.device_name = target.device->name;
  } else {
    job.options += " -cl-opt-disable";  // The optimiser would remove faults, and blur the lines.
  }
  for (const Parameter& one : workload.parameters) {
    job.parameters.push_back(
        {one.is_buffer(), one.type.kind == NumberType::Kind::floating, one.type.bytes});
  }
  job.grid = kernel_grid_of(workload);
  job.grid.is_turned = workload.transposes;
  return job;
}

/// Sets the program's runner, and what that must be able to read.
void choose_kernel_runner(const KernelTarget& target, Program& program) {
  const std::optional<std::filesystem::path> own = find_program(opencl_program().string());
  if (!own) throw Unavailable("The program speedlab-opencl is missing.");
  Toolchain& toolchain = program.toolchain;
  toolchain.folders = {*own, own->parent_path().parent_path() / "lib"};
  if (target.device != nullptr) {
    toolchain.title = target.device->driver;
    toolchain.identity = target.device->driver;
    program.runner = {own->string()};
    return;
  }
  const std::optional<std::filesystem::path> oclgrind = find_program("oclgrind");
  if (!oclgrind) {
    throw Unavailable(
        "Oclgrind is not installed. On Debian and Ubuntu: sudo apt-get install oclgrind");
  }
  const std::filesystem::path real = std::filesystem::canonical(*oclgrind);
  toolchain.title = "Oclgrind";
  toolchain.identity = fmt::format(
      "{} {}", real.string(), std::filesystem::last_write_time(real).time_since_epoch().count());
  for (const char* part : {"bin", "lib", "lib64", "include"})
    toolchain.folders.push_back(real.parent_path().parent_path() / part);
  // With one thread, its reports come in the same order each time. No GPU has more local memory.
  program.runner = {real.string(), "--data-races",     "--uninitialized", "--num-threads",
                    "1",           "--local-mem-size", "65536",           own->string()};
}

/// Gives the KernelFacts as text, and leaves the job as the product if it was built.
std::string describe_in_sandbox(const Program& program, const std::string& job,
                                const std::filesystem::path& folder, const Sandbox& sandbox,
                                const std::stop_token& cancel) {
  if (!(std::ofstream(folder / BuildCache::product, std::ios::binary) << job << std::flush))
    throw Unavailable("Cannot write to " + folder.string() + ".");
  const Confinement building{
      .words = program.runner + Words{describe_kernel_flag, BuildCache::product},
      .folder = folder,
      .memory = Index{4} << 30,
      .file_bytes = Index{256} << 20};
  const Access access{.readable = program.toolchain.folders,
                      .writes_its_folder = true,
                      .gpu = true,
                      .opencl = true};
  const Finished finished =
      run_to_end(sandbox.confine(building, access), kernel_build_limit, cancel);
  const auto facts =
      nlohmann::json::parse(std::ifstream(folder / kernel_facts_name), nullptr, false);
  if (facts.is_discarded()) {
    throw DriverTrouble(finished.timed_out
                            ? fmt::format("{} took over {} to build it.", program.toolchain.title,
                                          format_round_duration(kernel_build_limit))
                            : one_line(fmt::format("{} ended before it had built it. {:.300}",
                                                   program.toolchain.title, finished.output)));
  }
  const auto told = facts.get<KernelFacts>();
  if (!told.trouble.empty()) throw DriverTrouble(told.trouble);
  if (!told.is_built) std::filesystem::remove(folder / BuildCache::product);
  return kernel_json_text(facts);
}

}  // namespace

std::optional<std::string> refusal_of_kernels(const Workload& workload) {
  if (workload.id.starts_with("lab-")) return lab_takes_no_kernel;
  // A spare array is for work in several passes.
  const bool has_spare = std::ranges::any_of(workload.parameters, &Parameter::is_spare);
  if (kernel_grid_of(workload).across >= 0 && !has_spare) return std::nullopt;
  return fmt::format(
      "{} takes no .cl file: it needs several launches, and such a file's solve is launched once.",
      workload.title);
}

Program kernel_program(const WorkloadCode& workload, const CodeFile& file,
                       const KernelTarget& target, const Sandbox& sandbox, const BuildCache& cache,
                       const std::stop_token& cancel) {
  Program program{.file = {},
                  .purpose = target.device != nullptr ? Purpose::timing : Purpose::emulating,
                  .axis = Axis::block};
  if (const std::optional<std::string> refusal = refusal_of_kernels(workload)) {
    program.failure = *refusal;
    return program;
  }
  choose_kernel_runner(target, program);
  const KernelJob job = kernel_job_for(workload, file, target);
  const std::string text = kernel_json_text(job);
  const BuildCache::Entry entry = cache.get(
      fmt::format("{}\n{}\n{}", program.toolchain.identity, stamp_of_speedlab(), text),
      [&](const std::filesystem::path& folder) {
        return BuildCache::Built{describe_in_sandbox(program, text, folder, sandbox, cancel), {}};
      });
  const auto facts = nlohmann::json::parse(entry.log).get<KernelFacts>();
  program.log = facts.log;
  for (const KernelArgument& one : facts.parameters)
    program.parameter_names.push_back(one_line(one.name));
  program.build = program.toolchain.title + " -cl-std=CL1.2";
  if (!job.options.empty()) program.build += " " + job.options;
  explain_kernel_build(workload, file, facts, job.device_name, program);
  if (program.failure.empty()) program.file = entry.product;
  program.runner.emplace_back(serve_kernel_flag);
  return program;
}

}  // namespace speedlab
