// Chooses what is shown of all that a file has printed.
#pragma once

#include <string>

#include "compute/model/shown_call.hpp"

namespace speedlab {

/// The start and the end of each call's prints, as lines of plain text, for as many calls as a
/// person would read. Those of the last call with the label `failing` are always among them.
Printed shown_prints(const Printed& all, const std::string& failing = "");

}  // namespace speedlab
