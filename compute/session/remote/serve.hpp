#pragma once

#include "compute/session/session.hpp"

namespace speedlab {

struct ServeFlags {
  bool allows_code = false;
  std::string mpi_launcher{};  ///< For every plan with MPI.
};

/// The far end of a remote run, on standard input and output. Returns the exit status.
int serve(Session& session, const ServeFlags& flags);

}  // namespace speedlab
