// Starting a program as a user of its own, which only root can. A port implements this anew.
#pragma once

#include <filesystem>
#include <vector>

#include "compute/platform/confined_process.hpp"

namespace speedlab {

/// The same program, as a user whom no other program has. That user is given the program's folder,
/// if it is a ScratchFolder or lies directly in one, and there a copy of each of the `files` that
/// the program's words name. Throws std::runtime_error, rather than let it run as this user.
Confinement as_another_user(Confinement program, const std::vector<std::filesystem::path>& files);

}  // namespace speedlab
