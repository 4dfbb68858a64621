#pragma once

#include <string>
#include <vector>

#include "compute/analysis/speedup.hpp"

namespace speedlab {

/// A sentence for each of the fastest few files on one input: how it stands against the baseline,
/// the built-in code on its own back end, and its last attempt.
std::vector<std::string> code_findings(const Report& report, const Point& point,
                                       const Baselines& baselines);

/// "textbook serial", or for a lab "the reference".
std::string baseline_name(const Report& report);

/// "solve.cpp:12:5: error: …", as compilers write it and editors read it.
std::string diagnostic_line(const std::string& file, const Diagnostic& diagnostic);

}  // namespace speedlab
