// How the user's code, and what it is measured against, are named.
#pragma once

#include <string>

#include "compute/model/report.hpp"

namespace speedlab {

/// "textbook serial", or a lab's "the reference".
std::string baseline_name(const Report& report);

/// "solve.cpp:12:5: error: expected ';'".
std::string diagnostic_line(const std::string& file, const Diagnostic& diagnostic);

}  // namespace speedlab
