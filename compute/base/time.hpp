#pragma once

#include <chrono>

namespace speedlab {

using Clock = std::chrono::steady_clock;

/// Fractional, because a batched sample is divided by the number of its executions.
using Duration = std::chrono::duration<double, std::nano>;
using Seconds = std::chrono::duration<double>;

}  // namespace speedlab
