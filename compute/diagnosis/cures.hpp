#pragma once

#include "compute/model/diagnosis.hpp"

namespace speedlab {

/// The built-in file and the lesson that show the cure, in this workload if it has one.
Cure cure_for(BottleneckKind kind, const std::string& workload, Backend backend);

}  // namespace speedlab
