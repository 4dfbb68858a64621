#pragma once

#include "compute/model/machine.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

/// How far a time can be trusted, the best first.
enum class Disturbance {
  none,
  unsteady,  ///< Its samples vary widely. It counts, with a remark.
  spoiled    ///< Other programs had its cores, or its samples hardly agree. It is no mark.
};

Disturbance disturbance_of(const Machine& machine, const Result& result);

/// Of the result's time in one of its cases. A case without a time has none.
Disturbance disturbance_of(const Machine& machine, const Result& result, const CaseOutcome& one);

}  // namespace speedlab
