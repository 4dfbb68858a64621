#pragma once

#include "compute/formats/code_text.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

/// One of a program's files, and what a check found, as that file's reader needs them.
struct FileAndReport {
  CodeFile file;  ///< Only its name and its source.
  CheckReport report;
};

/// The report with the file at `place` as "the file itself", and all others named as headers.
/// Nothing if that file is no part of the program.
std::optional<FileAndReport> report_for_file(const LoadedProgram& program, CheckReport report,
                                             const std::filesystem::path& place);

}  // namespace speedlab
