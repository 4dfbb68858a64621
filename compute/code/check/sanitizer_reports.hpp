// Reads what AddressSanitizer, UBSan and ThreadSanitizer print.
#pragma once

#include "compute/code/worker_link.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

/// Makes them print what read_sanitizer_reports() reads.
std::vector<std::string> sanitizer_environment(const Toolchain& toolchain);

/// Adds a finding for each report in a program's output, and gives the rest of that output.
std::string read_sanitizer_reports(const std::string& output, const std::filesystem::path& program,
                                   std::vector<Finding>& findings);

}  // namespace speedlab
