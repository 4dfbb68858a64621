// A line's successive accesses, drawn against the cache lines that they touch.
#pragma once

#include "compute/model/diagnosis.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// One thread's steps are numbered, and their misses marked. Those of several threads show who
/// has which part of a cache line. The walk must have a step.
Chart plot_walk(const MemoryWalk& walk);

}  // namespace speedlab
