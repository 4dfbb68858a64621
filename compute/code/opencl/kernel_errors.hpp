#pragma once

#include "compute/code/compiler.hpp"
#include "compute/code/opencl/kernel_job.hpp"

namespace speedlab {

/// Gives the program its diagnostics, and its failure if the file did not compile or its `solve`
/// does not fit. Throws Unavailable where the device lacks `double`, which is not the file's fault.
void explain_kernel_build(const Workload& workload, const CodeFile& file, const KernelFacts& facts,
                          const std::string& device_name, Program& program);

}  // namespace speedlab
