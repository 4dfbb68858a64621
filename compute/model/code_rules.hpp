#pragma once

#include <string>
#include <vector>

#include <map>
#include "compute/model/backend.hpp"

namespace speedlab {

/// What a workload asks of a user's file, beyond its parameters. Only a lab changes any of it, and
/// a report holds the first four.
struct CodeRules {
  std::string function = "solve";
  std::vector<Backend> backends{};  ///< That must be handed in. Without any, each counts.
  double late_factor = 1;
  bool has_host_pointers = false;  ///< CUDA code makes its own allocations and copies.
  bool findings_only_warn = false;
  std::vector<std::string> flags{};
  std::vector<std::string> forbidden{};
  std::string header{};  ///< The text of lab.h.
  /// The course's own headers and sources, by their paths in given/. Any file may include them.
  std::map<std::string, std::string> given{};
  /// By their endings: "cpp", "c", "cu". Each defines `solve`, and calls `function`.
  std::map<std::string, std::string> drivers{};

  /// What Speedlab calls with the workload's parameters.
  [[nodiscard]] std::string entry() const { return drivers.empty() ? function : "solve"; }
};

}  // namespace speedlab
