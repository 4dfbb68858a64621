#pragma once

#include <string>

namespace speedlab {

/// Mends two spellings that nvcc takes and Clang does not, and keeps every line in its place:
/// Visual Studio's `k << <1, 2 >> > ()`, and `__shared__ alignas(16)`.
std::string respelt_for_clang(std::string code);

}  // namespace speedlab
