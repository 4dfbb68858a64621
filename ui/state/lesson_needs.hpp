// What a lesson can show on a machine without a GPU.
#pragma once

#include "compute/model/report.hpp"

namespace speedlab {

/// Whether the plan has CUDA code, and the machine is known to have no GPU for it.
bool lacks_gpu_for(const Plan& plan, const Machine& machine);

/// The lesson as this machine can run it: whole, or without its CUDA code where its words hold
/// without that. Nothing where it needs a GPU and there is none. `recording` may be null.
std::optional<Lesson> runnable_part(Lesson lesson, const Report* recording, const Machine& machine);

}  // namespace speedlab
