// The part of a standalone program that follows from the workload's parameters.
#pragma once

#include "compute/backends/workload_code.hpp"

namespace speedlab {

/// `struct Data`, which holds the arguments of `solve`, with make_data(), same() and answer_of().
std::string data_code(const WorkloadCode& workload);

/// run_on_cpu(), which times a `solve`.
std::string cpu_driver_code(const Workload& workload);

/// run_on_ranks(), with which rank 0 times one, and follow() for the other ranks.
std::string mpi_driver_code(const Workload& workload);

/// run_on_gpu(), which times one with its copies. A launch takes at most `most_units` numbers or
/// rows, where that is given.
std::string gpu_driver_code(const Workload& workload, std::optional<Index> most_units);

}  // namespace speedlab
