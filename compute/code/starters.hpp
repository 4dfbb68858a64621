// Files to begin from. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/backends/workload_code.hpp"
#include "compute/model/lab.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// A built-in plain variant, as a student could have written it.
std::string starter_code(const WorkloadCode& workload, const std::string& level, Backend backend);

/// The same as a file that can be compiled, named like the built-in one: "ikj_openmp.cpp". A
/// schedule that the plan chooses is written into it, since options do not reach compiled files.
CodeFile plain_file(const WorkloadCode& workload, const std::string& level, Backend backend,
                    const Plan& plan);

/// The lab's own, or else an outline with its parameters. For the CPU, a lab of version 1 gives its
/// reference, which its students have anyway.
std::string starter_code(const Lab& lab, Backend backend);

/// By their paths in the source tree.
EmbeddedFiles example_lab_files();

/// In the order of example_labs().
std::vector<std::string> example_lab_names();

/// By their paths in its folder.
LabData::Files files_of_example(const std::string& name);

/// A folder, a file in it, or else an example's name.
Lab find_lab(const std::string& typed);

/// Writes an example's files, but its solutions only on request. It refuses a folder that already
/// has one of those files, and throws std::runtime_error if it cannot write.
void write_example_lab(const std::string& name, const std::filesystem::path& folder,
                       bool with_solutions);

}  // namespace speedlab
