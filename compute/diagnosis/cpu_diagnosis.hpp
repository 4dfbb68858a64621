#pragma once

#include "compute/diagnosis/subject.hpp"

namespace speedlab {

/// Adds the lines, loops, assembly and causes of a file that runs on the CPU.
void diagnose_on_cpu(const Subject& subject, Diagnosis& diagnosis);

}  // namespace speedlab
