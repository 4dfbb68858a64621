// The innermost loops that take the time, and whether they use vectors.
#pragma once

#include <set>

#include "compute/diagnosis/time_profile.hpp"
#include "compute/diagnosis/vector_remarks.hpp"

namespace speedlab {

struct LoopStudy {
  SourceLine place;
  std::set<SourceLine> lines{};
  std::vector<int> members{};  ///< Instructions.
  double share = 0;
  int vector_bits = 0;
  const VectorObstacle* obstacle = nullptr;  ///< Of a scalar loop.
  bool is_interchanged = false;
  bool stores = false;
};

/// The hottest first. Copies that the compiler made of one loop count as one.
std::vector<LoopStudy> hot_loops_of(const TimeProfile& profile, const MachineCode& code,
                                    const std::vector<LoopRemark>& remarks);

/// Whether the remarks, from a compile with other flags, say that it was vectorised.
bool is_vectorised_in(const LoopStudy& loop, const std::vector<LoopRemark>& remarks);

}  // namespace speedlab
