// What a lab's rules do to a file before it is compiled.
#pragma once

#include "compute/model/code_file.hpp"
#include "compute/model/code_rules.hpp"

namespace speedlab {

/// With the lab's lab.h, its given files and its driver, and with those of the lab's flags that its
/// compiler takes, before its own.
CodeFile under_rules(CodeFile file, const CodeRules& rules);

/// How the flags begin that lead to the given files. They change no instruction.
std::string given_files_flag();

/// The first use of a name that the lab forbids.
std::optional<Diagnostic> forbidden_use(const CodeFile& file, const CodeRules& rules);

}  // namespace speedlab
