// Which back end draws a plan's GPU bar: CUDA wherever it can run, and otherwise OpenCL.
#pragma once

#include "compute/model/plan.hpp"

namespace speedlab {

/// When OpenCL may take CUDA's place in a plan.
enum class StandIn {
  never,       ///< The user has named the back ends.
  for_lesson,  ///< Only if every level has an OpenCL twin that works by the same means.
  always
};

/// Whether there is an OpenCL GPU, and CUDA's GPU with this index cannot run the built-in code.
bool opencl_stands_in(const Machine& machine, int gpu = 0);

/// The plan with OpenCL in CUDA's place. CUDA stays too where the plan has a file for it.
Plan on_opencl(Plan plan);

/// The plan with the GPU bar that this machine can draw. One with a lab or a CUDA file stays as it
/// is, and so does one that OpenCL has no code for.
Plan with_usable_gpu(Plan plan, const Catalog& catalog, const Machine& machine, StandIn stand_in);

/// Refuses a GPU or an OpenCL device that the machine does not have. Having none at all is no error
/// in the plan.
void require_devices(const Plan& plan, const Machine& machine);

}  // namespace speedlab
