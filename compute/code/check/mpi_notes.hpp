// Reads what the MPI checker's ranks print, in the form of worker/mpi_check/note_format.hpp.
#pragma once

#include <filesystem>

#include "compute/model/check.hpp"

namespace speedlab {

/// Adds a finding, or something unchecked, for each note in a program's output, and gives the rest
/// of that output.
std::string read_mpi_notes(const std::string& output, const std::filesystem::path& program,
                           Inspection& inspection);

}  // namespace speedlab
