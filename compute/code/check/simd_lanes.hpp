#pragma once

#include <optional>

#include "compute/model/code_file.hpp"

namespace speedlab {

/// The file with each `omp simd` loop made a parallel one whose turns alternate between threads,
/// line for line. Nothing if it has no such loop.
std::optional<CodeFile> with_lanes_as_threads(CodeFile file);

}  // namespace speedlab
