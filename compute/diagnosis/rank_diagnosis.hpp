#pragma once

#include "compute/model/diagnosis.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// Explains an MPI file from its timed runs and its trace. It runs nothing more.
void diagnose_on_ranks(const Report& report, const Result& result, Diagnosis& diagnosis);

}  // namespace speedlab
