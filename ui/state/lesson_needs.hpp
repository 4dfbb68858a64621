// What a lesson can show on a machine without a GPU, or without MPI.
#pragma once

#include "compute/model/report.hpp"

namespace speedlab {

/// Whether the plan has GPU code, and the machine is known to have no GPU for it or for its OpenCL
/// twins. Likewise for MPI code and MPI.
bool lacks_means_for(const Plan& plan, const Catalog& catalog, const Machine& machine);

/// The lesson as this machine can run it: whole, or without its CUDA code where its words hold
/// without that. Nothing where it needs a GPU and there is none. `recording` may be null.
std::optional<Lesson> runnable_part(Lesson lesson, const Report* recording, const Catalog& catalog,
                                    const Machine& machine);

/// Whether the plan has MPI code, and the machine is known to have no MPI that works.
bool lacks_mpi_for(const Plan& plan, const Machine& machine);

/// "MPI", "GPU", or "CUDA GPU" on a machine with a GPU that only OpenCL can use.
std::string missing_means(const Plan& plan, const Machine& machine);

/// Opens a sentence on such a lesson: "There is no GPU here".
std::string not_here(const Plan& plan, const Machine& machine);

/// A sentence that names the lesson's own files, and ends in "which runs only" and `when`. Empty
/// for a lesson with only built-in code.
std::string on_lessons_own_code(const Plan& plan, const std::string& when);

/// The lesson's files, and then its lab's reference and tests.
std::vector<CodeFile> own_files_of(const Plan& plan);

}  // namespace speedlab
