#pragma once

#include "compute/diagnosis/hot_loops.hpp"
#include "compute/diagnosis/subject.hpp"

namespace speedlab {

/// Adds the hot loops, the scalar one that is worth vectorising, and the offer of -march=native.
/// It comes after the other causes, since a loop that waits for memory or a lock gains nothing.
void add_vector_causes(const Subject& subject, const CodeFile& file,
                       const std::vector<LoopStudy>& loops, Diagnosis& diagnosis);

}  // namespace speedlab
