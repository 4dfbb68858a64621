#include "compute/analysis/device.hpp"

#include <algorithm>

#include "compute/analysis/labels.hpp"

namespace speedlab {

std::optional<Device> device_of(const Report& report, Backend backend) {
  switch (backend) {
    case Backend::cuda:
      if (const GpuInfo* gpu = report.gpu()) return Device{gpu->name, true, false, gpu->cache};
      break;
    case Backend::opencl:
      if (const OpenClDevice* device = report.machine.opencl.find(report.plan.device))
        return Device{device->name, device->is_gpu, device->shares_memory, device->cache};
      break;
    case Backend::serial:
    case Backend::openmp:
    case Backend::threads:
    case Backend::mpi:
      break;
  }
  return std::nullopt;
}

bool has_device(const Report& report) {
  return std::ranges::any_of(report.plan.backends, [&](Backend backend) {
    return device_of(report, backend).has_value();
  });
}

bool runs_on_cpu_device(const Report& report) {
  const std::optional<Device> device = device_of(report, Backend::opencl);
  return report.plan.uses(Backend::opencl) && device && !device->is_gpu;
}

std::string gpu_name_of(const Report& report) {
  const Plan& plan = report.plan;
  const std::optional<Device> cuda = device_of(report, Backend::cuda);
  const std::optional<Device> opencl = device_of(report, Backend::opencl);
  if (cuda && (plan.uses(Backend::cuda) || !plan.uses(Backend::opencl))) return cuda->name;
  return opencl && opencl->is_gpu ? opencl->name : "";
}

std::string on_shared_memory(const Report& report) {
  for (const Result& result : report.results) {
    const std::optional<Device> device = device_of(report, result.job.backend);
    if (!result.measurement() || !device || !device->shares_memory) continue;
    return std::string(device->is_gpu ? "This GPU shares the CPU's" : "This device uses main") +
           " memory, so its copies stay within that memory and cross no bus. A program could "
           "avoid them by mapping its buffers.";
  }
  return "";
}

std::string why_no_gpu(const Machine& machine) {
  const OpenClInfo& opencl = machine.opencl;
  return join_parts({machine.cuda.obstacle_with_advice(),
                     opencl.advice.empty() ? "" : opencl.obstacle, opencl.advice},
                    " ");
}

}  // namespace speedlab
