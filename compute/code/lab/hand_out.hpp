#pragma once

#include <filesystem>

#include "compute/code/sandbox.hpp"
#include "compute/model/lab.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// The files of the students' copy: the task, the starters, tests.cpp, the data, and the
/// reference's answers for the awkward sizes, the default input and the visible cases. It runs the
/// reference. Throws InputError, Unavailable or Interrupted.
LabData::Files students_copy_of(const Lab& lab, const Machine& machine, const Sandbox& sandbox,
                                const std::stop_token& cancel);

/// Throws InputError unless the folder is missing or empty.
void require_new_folder(const std::filesystem::path& folder);

/// Throws std::runtime_error if it cannot.
void write_lab_files(const LabData::Files& files, const std::filesystem::path& folder);

}  // namespace speedlab
