#pragma once

#include "compute/core/report.hpp"

namespace speedlab {

struct TerminalRun {
  Report report;
  bool interrupted = false;
};

/// Runs a plan with progress on standard error. Ctrl-C cancels it; a second one ends the program.
TerminalRun run_in_terminal(const Plan& plan, Machine machine);

}  // namespace speedlab
