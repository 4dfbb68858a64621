#pragma once

#include <functional>
#include <optional>

#include "compute/model/report.hpp"
#include "compute/session/remote/launcher.hpp"

namespace speedlab {

struct TerminalRun {
  Report report;
  bool interrupted = false;
};

/// Makes the plan for a machine, since defaults and limits follow it. Throws InputError.
using Planner = std::function<Plan(const Machine&)>;

/// Runs a plan, here or through a launcher, with progress on standard error. Ctrl-C, a hang-up
/// or a closed pipe cancels it; a second Ctrl-C ends the program.
/// Throws RemoteError if the far end never answers.
TerminalRun run_in_terminal(const Planner& planner, const std::optional<Launcher>& launcher);

/// The machine with its measured limits.
Machine inspect_in_terminal(const std::optional<Launcher>& launcher);

}  // namespace speedlab
