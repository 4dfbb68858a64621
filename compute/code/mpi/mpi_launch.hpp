// Starts a program on several ranks. It is compiled with find_mpi_toolchain().
#pragma once

#include <string>

#include "compute/code/sandbox.hpp"

namespace speedlab {

struct MpiLaunch {
  int ranks = 1;
  int threads = 1;         ///< In each rank.
  std::string launcher{};  ///< The user's command, in place of this machine's mpiexec.
  bool is_own = false;     ///< The code is Speedlab's, and needs no sandbox.

  /// A launcher needs the network and the user's keys, which a sandbox is there to withhold.
  [[nodiscard]] bool wants_sandbox() const { return launcher.empty() && !is_own; }

  /// Whether this machine has too few cores for them, so that a rank which waits must give way.
  [[nodiscard]] bool is_crowded() const;
};

/// In place of Sandbox::confine(). The ranks get the program's variables and limits, unless the
/// user's launcher starts them. They get no stream 3 or 4. Throws Unavailable.
Confinement on_ranks(Confinement program, Access access, const MpiLaunch& launch,
                     const Sandbox& sandbox);

/// "Open MPI 4.1.4", from mpiexec itself. Empty if it does not say.
std::string mpi_name_with_version();

}  // namespace speedlab
