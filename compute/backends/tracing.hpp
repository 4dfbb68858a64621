#pragma once

#include "compute/backends/progress.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// Where there are over `most` spans, joins neighbours. Each lane keeps its busy time.
void coarsen(Trace& trace, std::size_t most = Trace::most_spans);

/// What the first `threads` lanes recorded in a phase that took `length`.
Trace trace_of(const Progress& progress, int threads, Duration length);

}  // namespace speedlab
