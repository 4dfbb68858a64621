// What a lab's rules do to a file before it is compiled.
#pragma once

#include "compute/model/code_file.hpp"
#include "compute/model/code_rules.hpp"

namespace speedlab {

/// With the lab's own lab.h wherever the file may look for it, and with those of the lab's flags
/// that its compiler takes, before its own.
CodeFile under_rules(CodeFile file, const CodeRules& rules);

/// The first use of a name that the lab forbids.
std::optional<Diagnostic> forbidden_use(const CodeFile& file, const CodeRules& rules);

}  // namespace speedlab
