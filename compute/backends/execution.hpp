#pragma once

#include <functional>

namespace speedlab {

class Cpu;
class Gpu;
class Problem;
class StepWriter;

/// The timed part of a variant: solves the problem once.
using Execution = std::function<void()>;

/// Allocates what a variant needs, untimed, and returns the timed part.
template <class Device>
using Preparation = std::function<Execution(Problem&, Device&)>;

/// The host's part of an OpenCL variant, which lists the steps of one execution.
using OpenClHost = std::function<void(StepWriter&)>;

}  // namespace speedlab
