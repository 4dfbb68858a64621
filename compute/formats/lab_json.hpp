// A lab's lab.json; docs/labs.md has the format. All errors are InputErrors.
#pragma once

#include <string>
#include <vector>

#include "compute/model/lab.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

inline constexpr int lab_format = 2;

struct LabDescription {
  /// Its one level is `textbook`, which is the reference. Its options are the sizes after the
  /// first, and then the settings.
  Workload workload;
  int format = lab_format;
  double tolerance = 1e-5;
  Index smallest = 1;  ///< The least first size that code is checked at.
  std::vector<LabCase> cases{};
  std::vector<std::string> warnings{};  ///< Of keys that were passed over.
};

/// Errors name the field or the line.
LabDescription describe_lab(const Lab& lab);

/// The function that a user's file must define: the lab's, or else "solve".
std::string function_of(const std::optional<Lab>& lab);

/// lab.json as the students get it.
std::string without_hidden_cases(const std::string& json);

}  // namespace speedlab
