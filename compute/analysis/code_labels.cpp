#include "compute/analysis/code_labels.hpp"

#include <fmt/format.h>

namespace speedlab {

std::string baseline_name(const Report& report) {
  return report.plan.lab ? "the reference" : "textbook serial";
}

std::string diagnostic_line(const std::string& file, const Diagnostic& diagnostic) {
  std::string place = diagnostic.header.empty() ? file : diagnostic.header;
  if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
  if (diagnostic.column > 0) place += fmt::format(":{}", diagnostic.column);
  return fmt::format("{}: {}: {}", place,
                     diagnostic.severity == Severity::error ? "error" : "warning",
                     diagnostic.message);
}

}  // namespace speedlab
