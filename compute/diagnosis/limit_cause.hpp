#pragma once

#include "compute/diagnosis/subject.hpp"

namespace speedlab {

/// Says how near the measured time comes to this machine's limits. Near one, that becomes a cause,
/// and takes the place of those whose cure could gain little.
void weigh_against_limit(const Subject& subject, Diagnosis& diagnosis);

}  // namespace speedlab
