#include "compute/code/worker_confinement.hpp"

#include <limits>

#include "compute/code/lab/hand_out.hpp"
#include "compute/code/worker_keeper.hpp"
#include "compute/code/working_folder.hpp"

namespace speedlab {

/// Where a timed file's threads run. A verdict must not rest on the user's shell, so the worker
/// gets only those of OpenMP's variables that place and pace threads.
static void place_threads(const WorkerSetting& setting, Confinement& program) {
  switch (setting.backend) {
    case Backend::openmp:
      program.environment =
          environment_with({"OMP_PROC_BIND=", "OMP_PLACES=", "OMP_WAIT_POLICY=", "OMP_SCHEDULE=",
                            "GOMP_CPU_AFFINITY=", "GOMP_SPINCOUNT="});
      break;
    case Backend::threads:
      program.cores = some_cores(setting.threads);
      break;
    case Backend::serial:
    case Backend::cuda:
    case Backend::opencl:
    case Backend::mpi:
      break;
  }
}

Index usual_memory_limit(const WorkerSetting& setting) {
  if (setting.whole_program != nullptr) return std::numeric_limits<Index>::max();
  return 4 * setting.problem_bytes + (Index{2} << 30);
}

Index room_for_stacks(const WorkerSetting& setting) {
  return (setting.threads + 16) * (Index{8} << 20);
}

Confinement worker_confinement(const WorkerSetting& setting, const std::filesystem::path& folder,
                               Index memory, const WorkerKeeper& keeper) {
  // Each thread reserves a stack, and the C library a heap for it, and neither is used up.
  const Index stacks = room_for_stacks(setting);
  const Index heaps = (setting.threads + 16) * (Index{64} << 20);
  const bool on_gpu = on_device(setting.backend);
  Confinement program{
      .words = setting.under,
      .folder = folder,
      .memory = memory + stacks,
      .address_space = on_gpu ? 0 : memory + stacks + heaps,  // CUDA reserves terabytes.
      .file_bytes = Index{256} << 20,
      .kept_output = {std::size_t{1} << 20, std::size_t{1} << 16},
      .stack = Index{8} << 20};
  const Purpose purpose = setting.program.purpose;
  if (purpose == Purpose::emulating) program.address_space = 0;
  if (purpose == Purpose::sanitizing || purpose == Purpose::finding_races) {
    program.memory = program.address_space = 0;      // See sanitizer_environment().
    program.kept_output.start = most_worker_output;  // Their reports are in it.
    program.kept_output.marks = {"Sanitizer", "runtime error: "};
    program.has_fixed_addresses = true;
  }
  const bool is_kernel = setting.program.is_opencl();
  if (is_kernel && purpose == Purpose::emulating)
    program.kept_output.start = most_worker_output;  // Oclgrind's reports are in it.
  program.words = program.words + setting.program.runner + Words{setting.program.file.string()};
  place_threads(setting, program);
  program.environment.insert(program.environment.end(), setting.environment.begin(),
                             setting.environment.end());
  Access access{setting.program.toolchain.folders, false, on_gpu};
  access.opencl = is_kernel;
  access.readable.push_back(setting.program.file);
  if (setting.whole_program != nullptr) {
    const WorkingFolder own =
        lay_out_working_folder(*setting.whole_program, setting.invocation, folder);
    program.words.emplace_back("main");  // It tells the worker to call main, and is argv[0] there.
    program.words.insert(program.words.end(), own.arguments.begin(), own.arguments.end());
    program.input = own.input;
    access.writes_its_folder = true;
    access.start = own.start;
  }
  if (setting.lab_data != nullptr) {
    write_lab_files(*setting.lab_data->files, folder);
    access.writes_its_folder = true;
  }
  return keeper.launch(program, access);
}

}  // namespace speedlab
