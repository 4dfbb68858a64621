#pragma once

namespace speedlab {

/// The far end of a remote run, on standard input and output. Returns the exit status.
int serve();

}  // namespace speedlab
