// A far machine's facts, as the window's settings keep them.
#pragma once

#include <string>
#include <string_view>

#include "compute/model/machine.hpp"

namespace speedlab {

/// On one line, and without the machine's name.
std::string far_machine_text(const Machine& machine);

/// Throws InputError.
Machine parse_far_machine(std::string_view text, const std::string& name);

}  // namespace speedlab
