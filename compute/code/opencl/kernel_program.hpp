// A user's .cl file needs no compiler of the machine's: speedlab-opencl builds it, and is its
// worker. Its Program's `file` is a KernelJob.
#pragma once

#include "compute/base/errors.hpp"
#include "compute/code/compiler.hpp"

namespace speedlab {

inline constexpr const char* lab_takes_no_kernel =
    "A lab takes no .cl file. Only the built-in workloads do.";

/// Why this workload takes no .cl file, if it takes none.
std::optional<std::string> refusal_of_kernels(const Workload& workload);

/// The driver failed, or the sandbox hides its device, before it had judged the file.
class DriverTrouble : public Unavailable {
 public:
  using Unavailable::Unavailable;
};

/// Where a kernel is built and run.
struct KernelTarget {
  const OpenClDevice* device = nullptr;  ///< Null for Oclgrind.
  int index = 0;
};

/// Throws Unavailable where the file is not to blame, and Interrupted.
Program kernel_program(const WorkloadCode& workload, const CodeFile& file,
                       const KernelTarget& target, const Sandbox& sandbox, const BuildCache& cache,
                       const std::stop_token& cancel);

}  // namespace speedlab
