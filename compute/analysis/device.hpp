// What a report's CUDA and OpenCL results ran on, so that other code need not tell them apart.
#pragma once

#include <optional>
#include <string>

#include "compute/model/report.hpp"

namespace speedlab {

struct Device {
  std::string name;
  bool is_gpu = true;
  bool shares_memory = false;  ///< With the host, so that its copies cross no bus.
  Index cache = 0;
};

/// The one that the plan chooses for this back end. Nothing for a back end of the CPU's own, or
/// where the machine has no such device.
std::optional<Device> device_of(const Report& report, Backend backend);

/// Whether one of the plan's back ends has a device to run on.
bool has_device(const Report& report);

/// Whether the plan's OpenCL device is no GPU, so that no words may call it one.
bool runs_on_cpu_device(const Report& report);

/// The GPU that the plan uses or, if it uses none, would use. Empty where there is none.
std::string gpu_name_of(const Report& report);

/// What the copies mean, if a result was timed on a device that shares the host's memory.
std::string on_shared_memory(const Report& report);

/// Why CUDA cannot run and what to do, and for a GPU without an OpenCL driver what to install.
std::string why_no_gpu(const Machine& machine);

}  // namespace speedlab
