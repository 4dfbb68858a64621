#pragma once

#include <string>

#include "ui/state/file_plan.hpp"

namespace speedlab {

/// The id of the task whose function the text defines, by that function's name and the types of its
/// parameters. It is `usual` where that fits, or where no other task stands out.
std::string task_that_fits(const Tasks& tasks, const std::string& text, const std::string& usual);

}  // namespace speedlab
