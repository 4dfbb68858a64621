// Reads what GCC, Clang, nvcc and the linker say about a staged file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/model/code_file.hpp"

namespace speedlab {

/// What ended a compile, beyond the errors at the file's own lines.
enum class CompileEnd {
  as_diagnosed,
  call_does_not_fit,  ///< An error lies in our call of `solve`.
  unlinked,
  killed,
  too_large,  ///< For the limits on a compiler's memory and files, or for the linker.
  no_space
};

struct CompilerWords {
  std::vector<Diagnostic> diagnostics;  ///< In order, and at most 50. Errors outrank warnings.
  CompileEnd end = CompileEnd::as_diagnosed;
};

/// An error inside a library's header is put at the user's line that led there.
CompilerWords read_compiler_output(std::string_view output);

/// "-march=native" where an error says that the code uses instructions that its flags do not allow.
std::string missing_flag(const std::vector<Diagnostic>& diagnostics);

/// Nothing unless `file` is one of the user's staged files.
std::optional<Diagnostic> own_place(std::string_view file, int line, int column = 0);

/// The first place in the user's files that the text names, as "own/_code.cpp:12" does.
std::optional<Diagnostic> first_own_place(std::string_view text);

}  // namespace speedlab
