#pragma once

#include <string_view>
#include <vector>

#include "compute/model/workload.hpp"

namespace speedlab {

/// Every workload, in the order in which the form lists them.
const std::vector<Workload>& catalog();

/// The workload that the window first offers.
const Workload& default_workload();

/// Takes an id as people type it. Throws InputError, listing the known ones.
const Workload& find_workload(std::string_view typed);

}  // namespace speedlab
