#pragma once

#include <optional>

#include "compute/session/session.hpp"

namespace speedlab {

struct TerminalRun {
  Report report;
  bool interrupted = false;
};

/// Runs a plan, here or through a launcher, with progress on standard error. Ctrl-C, a hang-up
/// or a closed pipe cancels it; a second Ctrl-C ends the program.
/// Throws RemoteError if the far end never answers.
TerminalRun run_in_terminal(Session& session, const Planner& planner,
                            const std::optional<Launcher>& launcher);

/// The machine with its measured limits.
Machine inspect_in_terminal(Session& session, const std::optional<Launcher>& launcher);

/// Shows its progress on standard error. Throws Interrupted after Ctrl-C.
Diagnosis explain_in_terminal(Session& session, const ExplainRequest& request);

}  // namespace speedlab
