// What a profile shows beside the causes.
#pragma once

#include "compute/diagnosis/hot_loops.hpp"

namespace speedlab {

/// The instructions of the functions in which threads were seen to work.
std::vector<Instruction> assembly_of(const TimeProfile& profile, const MachineCode& code,
                                     const std::vector<LoopStudy>& loops);

/// A remark on each call of a library that takes much of the time.
std::vector<std::string> on_library_calls(const TimeProfile& profile);

/// Nothing on a machine without counters.
std::vector<Tally> tallies_of(const worker::HardwareCounts& counts);

}  // namespace speedlab
