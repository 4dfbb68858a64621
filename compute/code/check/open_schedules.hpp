// Which choices a file leaves to OpenMP, so that the race checker may make them in several ways.
#pragma once

#include <string>

#include "compute/model/code_file.hpp"

namespace speedlab {

/// Whether it asks which thread it is on, or keeps data for each. It may then have room for only
/// so many threads, or count on each getting one block of a loop.
bool tells_threads_apart(const CodeFile& file);

/// Whether it lets each thread start a team, which multiplies the number of threads.
bool nests_teams(const CodeFile& file);

/// Gives `schedule(runtime)` to each `parallel for` that names no schedule, line for line. A plain
/// `for` is left alone: its region may carry values from turn to turn, or past a `nowait`.
std::string with_open_schedules(std::string code);

}  // namespace speedlab
