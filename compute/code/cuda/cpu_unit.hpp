// Makes IR for the CPU from the IR of Clang's two CUDA passes.
#pragma once

#include "compute/code/cuda/device_program.hpp"
#include "compute/code/cuda/watch_calls.hpp"

namespace speedlab {

/// Each function comes twice: unoptimised and watched, and fast. Tables of the kernels and the
/// variables follow, as worker/emulator/device_code.hpp describes them.
std::string kernels_for_cpu(const DeviceProgram& program, int unit, const SourceFiles& sources);

/// The host keeps a stand-in for each of the device's variables. A __managed__ one must be the
/// device's own, and one that another of `all` declares must be open to it.
std::string host_for_cpu(const DeviceProgram& program, int unit,
                         const std::vector<std::string>& all);

}  // namespace speedlab
