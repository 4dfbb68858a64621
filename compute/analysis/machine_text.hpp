#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compute/model/machine.hpp"

namespace speedlab {

/// The present facts add the memory that is free, and what to do about a missing GPU.
enum class Facts { lasting, present };

/// What a machine has, as names and values.
std::vector<std::pair<std::string, std::string>> machine_facts(const Machine& machine,
                                                               Facts wanted = Facts::present);

}  // namespace speedlab
