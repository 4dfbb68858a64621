#include "compute/formats/gpu_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

bool has_cuda_file(const Plan& plan) {
  return std::ranges::count(plan.code, Backend::cuda, &CodeFile::backend) > 0;
}

/// CUDA 13 makes no code for cards before compute capability 7.5.
bool is_too_old(const GpuInfo& gpu, const CudaInfo& cuda) {
  return gpu.capability < 75 && std::strtol(cuda.runtime_version.c_str(), nullptr, 10) >= 13;
}

bool has_opencl_twins(const Plan& plan, const Workload& workload, StandIn stand_in) {
  bool has_some = false;
  for (const std::string& level : plan.levels) {
    if (workload.find_variant(level, Backend::cuda) == nullptr) continue;
    const bool has_twin = workload.find_variant(level, Backend::opencl) != nullptr;
    has_some |= has_twin;
    const bool is_alike = has_twin && !workload.find_level(level)->gpu_aids.tensor_cores;
    if (stand_in == StandIn::for_lesson && !is_alike) return false;
  }
  return has_some;
}

}  // namespace

bool opencl_stands_in(const Machine& machine, int gpu) {
  const GpuInfo* chosen = machine.cuda.find(gpu);
  return machine.opencl.has_gpu() &&
         (machine.cuda.gpus.empty() || (chosen != nullptr && is_too_old(*chosen, machine.cuda)));
}

Plan on_opencl(Plan plan) {
  if (!has_cuda_file(plan)) std::erase(plan.backends, Backend::cuda);
  if (!plan.uses(Backend::opencl)) plan.backends.push_back(Backend::opencl);
  plan.needs_opencl_gpu = false;
  return plan;
}

Plan with_usable_gpu(Plan plan, const Catalog& catalog, const Machine& machine, StandIn stand_in) {
  const auto workload = std::ranges::find(catalog, plan.workload, &Workload::id);
  if (stand_in == StandIn::never || !plan.uses(Backend::cuda) || plan.lab || has_cuda_file(plan) ||
      !opencl_stands_in(machine, plan.gpu) || workload == catalog.end() ||
      !has_opencl_twins(plan, *workload, stand_in))
    return plan;
  return on_opencl(std::move(plan));
}

void require_devices(const Plan& plan, const Machine& machine) {
  const CudaInfo& cuda = machine.cuda;
  if (!cuda.gpus.empty() && cuda.find(plan.gpu) == nullptr) {
    throw InputError(fmt::format("GPU: there is no GPU {}. This machine has {}, numbered from 0.",
                                 plan.gpu, count_of(std::ssize(cuda.gpus), "GPU")));
  }
  const std::vector<OpenClDevice>& devices = machine.opencl.devices;
  if (!plan.uses(Backend::opencl) || devices.empty() || plan.device < std::ssize(devices)) return;
  std::string known;
  for (std::size_t index = 0; index < devices.size(); ++index)
    known += fmt::format("{}{} ({})", index > 0 ? ", " : "", index, devices[index].name);
  throw InputError(fmt::format("Device: there is no OpenCL device {}. This machine has {}.",
                               plan.device, known));
}

}  // namespace speedlab
