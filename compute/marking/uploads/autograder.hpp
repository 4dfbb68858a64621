#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/model/lab.hpp"

namespace speedlab {

/// Writes the zip from which Gradescope builds an autograder: setup.sh, run_autograder, the lab,
/// and speedlab-cli with its loader and all its libraries, so that it runs on an older system too.
/// `mark_flags` go to each marking. It runs none of the lab's code, and gives what the teacher
/// should know. Throws InputError, or std::runtime_error if it cannot write.
std::vector<std::string> write_autograder(const Lab& lab,
                                          const std::vector<std::string>& mark_flags,
                                          const std::filesystem::path& zip);

}  // namespace speedlab
