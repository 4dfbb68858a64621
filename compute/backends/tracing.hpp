#pragma once

#include "compute/backends/progress.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// Where there are over `most` spans, joins neighbours. Each lane keeps its busy time.
void coarsen(Trace& trace, std::size_t most = Trace::most_spans);

/// With a lane each for copies in, kernels and copies out.
Trace device_trace(const std::vector<Span>& spans, Duration length);

/// What the first `threads` lanes recorded in a phase that took `length`.
Trace trace_of(const Progress& progress, int threads, Duration length);

}  // namespace speedlab
