#pragma once

#include "compute/session/session.hpp"

namespace speedlab {

/// The far end of a remote run, on standard input and output. Returns the exit status.
int serve(Session& session, bool allows_code);

}  // namespace speedlab
