#pragma once

#include "compute/session/session.hpp"

namespace speedlab {

struct ServeFlags {
  bool allows_code = false;
  std::string mpi_launcher{};  ///< For every plan with MPI.

  /// A launcher is any command, so a plan may bring one only where it may bring code too.
  [[nodiscard]] bool takes_launcher() const { return allows_code && mpi_launcher.empty(); }
};

/// The far end of a remote run, on standard input and output. Returns the exit status.
int serve(Session& session, const ServeFlags& flags);

}  // namespace speedlab
