#pragma once

#include <optional>

#include "compute/model/code_file.hpp"

namespace speedlab {

/// Where the first of the compiler's errors may be for a part of CUDA that the checker lacks, and
/// not the file's own, a sentence that says so.
std::optional<std::string> lack_behind(const std::vector<Diagnostic>& errors);

/// "It uses cuBLAS (line 3), which the checker lacks…".
std::string on_unsupported(const Diagnostic& use);

}  // namespace speedlab
