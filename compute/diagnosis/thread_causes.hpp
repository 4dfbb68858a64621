#pragma once

#include "compute/diagnosis/time_profile.hpp"

namespace speedlab {

/// Why threads do no work: locks, an uneven load, a serial part, or pieces that are too small. A
/// cause's weight is the share of the threads' time that it takes.
std::vector<Bottleneck> thread_causes(const TimeProfile& profile, const CodeFile& file);

}  // namespace speedlab
