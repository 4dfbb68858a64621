// Turns what CUDA adds to C++'s syntax into C++ for the emulator. Every line keeps its number.
#pragma once

#include <optional>
#include <string>

#include "compute/model/code_file.hpp"

namespace speedlab {

/// The file and its headers, with launches, `extern __shared__` arrays and device variables
/// rewritten. What it does not understand it leaves for the compiler to complain of.
CodeFile as_plain_cpp(CodeFile file);

/// nvcc refuses that, and the host's compiler would not.
std::optional<Diagnostic> first_plain_call_of_kernel(const CodeFile& file);

/// The first use of something that the emulator lacks. The message is that thing's name.
std::optional<Diagnostic> first_unsupported(const CodeFile& file);

}  // namespace speedlab
