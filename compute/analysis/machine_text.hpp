#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compute/model/machine.hpp"

namespace speedlab {

/// What a machine has, as names and values.
std::vector<std::pair<std::string, std::string>> machine_facts(const Machine& machine);

}  // namespace speedlab
