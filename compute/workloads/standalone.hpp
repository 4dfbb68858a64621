#pragma once

#include "compute/backends/workload_code.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// A `cpp` program leaves out the CUDA variants, and so needs no toolkit. A plan with MPI gets an
/// `mpi` program, of its serial and MPI variants, unless it also has CUDA and `cuda` is asked for.
enum class ProgramKind { cuda, cpp, mpi };

/// `cpp` for a name that ends as a C++ file's does.
ProgramKind program_kind_of(const std::string& file_name);

/// One complete source file: the textbook files, those of the plan's other plain levels, and a
/// `main` that times and compares them, at the plan's largest size and its first thread count,
/// block and options.
std::string standalone_program(const WorkloadCode& workload, const Plan& plan, ProgramKind kind,
                               const std::string& file_name);

}  // namespace speedlab
