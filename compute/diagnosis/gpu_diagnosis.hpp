#pragma once

#include "compute/diagnosis/subject.hpp"

namespace speedlab {

/// Adds the causes, lines, tallies and remarks of a CUDA file. It needs no GPU.
void diagnose_on_gpu(const Subject& subject, Diagnosis& diagnosis);

}  // namespace speedlab
