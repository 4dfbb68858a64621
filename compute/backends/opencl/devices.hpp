#pragma once

#include <filesystem>
#include <stop_token>

#include "compute/backends/opencl/link.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// Asks the drivers, in a process of their own. Tests pass a made-up `root` for the graphics cards.
OpenClInfo describe_opencl(OpenClLink::Patience patience = {},
                           const std::filesystem::path& root = "/");

/// Sets the OpenCL figures in `limits`, for the device with this index.
void measure_opencl_limits(const OpenClInfo& opencl, int index, Limits& limits,
                           const std::stop_token& cancel);

}  // namespace speedlab
