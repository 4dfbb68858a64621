#pragma once

#include <CLI/CLI.hpp>

#include <optional>

#include "compute/session/remote/launcher.hpp"

namespace speedlab {

/// Adds --via and --remote-cli to `command`. Either of them fills in `launcher`.
void add_launcher_flags(CLI::App& command, std::optional<Launcher>& launcher);

}  // namespace speedlab
