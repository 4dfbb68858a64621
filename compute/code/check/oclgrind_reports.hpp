// Reads what Oclgrind writes among a kernel's own prints.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/backends/workload_code.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

struct OclgrindReport {
  /// A work-item, and what it was doing.
  struct Party {
    std::vector<int> thread{};  ///< In its block. Empty where the report names none.
    std::vector<int> block{};
    std::string instruction{};  ///< In LLVM's language.
    Diagnostic place{};
  };

  std::string call;  ///< The label of the call that it came in.
  std::string title;
  std::vector<Party> parties{};        ///< One, or the two of a race.
  std::vector<std::string> details{};  ///< Its other lines.
};

/// Takes the reports out of the prints.
std::vector<OclgrindReport> take_oclgrind_reports(Printed& prints);

/// In oclgrind_words.cpp. Nothing for a report that is of no fault of the file's.
std::optional<Finding> finding_of(const OclgrindReport& report, const WorkloadCode& workload);

}  // namespace speedlab
