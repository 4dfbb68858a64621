// The machine's own MPI. Looking for it starts no program, so it costs other runs nothing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compute/model/machine.hpp"

namespace speedlab {

struct MpiPrograms {
  std::filesystem::path compiler;  ///< mpicxx, or what MPICXX names.
  std::filesystem::path launcher;  ///< The mpiexec that belongs to it, or what MPIEXEC names.
};

std::optional<MpiPrograms> find_mpi();

/// Its name has no version yet, since only its programs can tell that.
MpiInfo describe_mpi();

}  // namespace speedlab
