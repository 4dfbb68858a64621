#pragma once

#include "compute/backends/progress.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// Closes the shortest gaps between spans of a lane until at most `most` spans are left.
void coarsen(Trace& trace, std::size_t most = Trace::most_spans);

/// What the first `threads` lanes recorded in a phase that took `length`.
Trace trace_of(const Progress& progress, int threads, Duration length);

}  // namespace speedlab
