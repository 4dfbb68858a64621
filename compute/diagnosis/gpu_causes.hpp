#pragma once

#include "compute/diagnosis/gpu_weights.hpp"

namespace speedlab {

/// At most one of each kind, at its worst line, and only if curing it would matter.
std::vector<Bottleneck> gpu_causes(const GpuWork& work, const GpuCard& card, const CodeFile& file);

/// With a GPU: the copies round `solve`, if they take most of its measured time.
std::optional<Bottleneck> harness_copies(const Measurement& measured);

/// "7.3", or "1,024" where a fraction would be noise.
std::string rounded_count(double count);

}  // namespace speedlab
