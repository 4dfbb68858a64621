#include "compute/analysis/machine_text.hpp"

#include <fmt/format.h>

#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

void add_opencl_facts(const OpenClInfo& opencl,
                      std::vector<std::pair<std::string, std::string>>& facts) {
  for (std::size_t index = 0; index < opencl.devices.size(); ++index) {
    const OpenClDevice& device = opencl.devices[index];
    facts.emplace_back(
        fmt::format("OpenCL {}", index),
        fmt::format("{}, {}, {}{}, {}, blocks of up to {}, driver {}", device.name,
                    device.is_gpu ? "a GPU" : "which runs only when asked for",
                    format_bytes(device.memory), device.shares_memory ? " of main memory" : "",
                    count_of(device.compute_units, "compute unit"),
                    group_digits(device.largest_group), device.driver));
  }
  if (opencl.devices.empty() && !opencl.obstacle.empty())
    facts.emplace_back("OpenCL", "none. " + opencl.obstacle);
}

}  // namespace

std::vector<std::pair<std::string, std::string>> machine_facts(const Machine& machine,
                                                               Facts wanted) {
  const CpuInfo& cpu = machine.cpu;
  const CudaInfo& cuda = machine.cuda;
  std::string memory = format_bytes(cpu.memory);
  if (wanted == Facts::present) {
    const FreeMemory free = free_memory_of(machine);
    memory += fmt::format(", with {} free {}", format_bytes(free.bytes), free.limited_by);
  }
  std::vector<std::pair<std::string, std::string>> facts{
      {"Speedlab", fmt::format("{}, {} build, {}", machine.version,
                               machine.debug_build ? "debug" : "release", machine.compiler)},
      {"CPU", cpu_label(cpu)},
      {"Threads", fmt::format("{} by default", cpu.allowed_cores)},
      {"Vector units", cpu.vector_units},
      {"Caches", fmt::format("L1 {}, L2 {}, last level {}", format_bytes(cpu.caches.level1),
                             format_bytes(cpu.caches.level2), format_bytes(cpu.caches.last_level))},
      {"Memory", memory}};
  for (std::size_t index = 0; index < cuda.gpus.size(); ++index) {
    const GpuInfo& gpu = cuda.gpus[index];
    facts.emplace_back(fmt::format("GPU {}", index),
                       fmt::format("{}, {}, {} multiprocessors, compute capability {}.{}", gpu.name,
                                   format_bytes(gpu.memory), gpu.multiprocessors,
                                   gpu.capability / 10, gpu.capability % 10));
  }
  if (cuda.gpus.empty()) {
    facts.emplace_back("GPU", (machine.opencl.has_gpu() ? "none for CUDA. " : "none. ") +
                                  (wanted == Facts::present ? why_no_gpu(machine) : cuda.obstacle));
  }
  if (!cuda.runtime_version.empty()) {
    facts.emplace_back("CUDA",
                       fmt::format("runtime {}, driver {}", cuda.runtime_version,
                                   cuda.driver_version.empty() ? "none" : cuda.driver_version));
  }
  add_opencl_facts(machine.opencl, facts);
  const MpiInfo& mpi = machine.mpi;
  if (!mpi.obstacle.empty()) {
    facts.emplace_back("MPI", join_parts({mpi.name.empty() ? "none." : mpi.name + ".", mpi.obstacle,
                                          wanted == Facts::present ? mpi.advice : ""},
                                         " "));
  } else if (!mpi.name.empty()) {
    facts.emplace_back("MPI",
                       mpi.name + ", " + count_of(default_ranks(cpu), "rank") + " by default");
  }
  return facts;
}

}  // namespace speedlab
