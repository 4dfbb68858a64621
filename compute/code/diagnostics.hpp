// Reads what GCC, Clang, nvcc and the linker say about a staged file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/model/code_file.hpp"

namespace speedlab {

struct CompilerWords {
  std::vector<Diagnostic> diagnostics;  ///< In order, and at most 50. Errors outrank warnings.
  bool call_does_not_fit = false;       ///< An error lies in our call of `solve`.
};

/// An error inside a library's header is put at the user's line that led there.
CompilerWords read_compiler_output(std::string_view output);

/// The first place in the user's files that the text names, as "own/_code.cpp:12" does.
std::optional<Diagnostic> first_own_place(std::string_view text);

}  // namespace speedlab
