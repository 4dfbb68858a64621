// The calls by which the watched copy of a function tells the emulator of its arithmetic.
#pragma once

#include "compute/code/cuda/watch_calls.hpp"

namespace speedlab {

/// By the line of the body before which each goes.
using WorkCalls = std::map<std::size_t, std::string>;

/// One for each stretch of instructions that have one line and no branch. Our stand-ins for CUDA's
/// functions get none: they count where they are called.
WorkCalls work_calls(const DeviceUnit& unit, const DeviceFunction& function,
                     const WatchCalls& accesses);

}  // namespace speedlab
