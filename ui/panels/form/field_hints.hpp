// The notes under the form's fields. Each parses its field, and throws the InputError to show.
#pragma once

#include <string>
#include <vector>

#include "compute/model/machine.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

std::string size_hint(const Workload& workload, const std::vector<Index>& sizes,
                      const Machine& machine);
std::string threads_hint(const std::string& typed, const Machine& machine);
std::string block_hint(const std::string& typed, const Workload& workload);

}  // namespace speedlab
