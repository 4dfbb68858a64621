// A lab's folder and its lab.json; docs/labs.md has the format. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/model/code_file.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

inline constexpr int lab_format = 1;

struct LabDescription {
  Workload workload;  ///< Its one level is `textbook`, which is the reference.
  double tolerance = 1e-5;
  Index smallest = 1;                   ///< The least size that code is checked at.
  std::vector<std::string> warnings{};  ///< Of keys that were passed over.
};

/// Errors name the field or the line.
LabDescription describe_lab(const Lab& lab);

/// An id for a lab in a folder of this name.
std::string lab_id(const std::string& folder_name);

/// Takes the folder, or a file in it. It compiles nothing.
Lab load_lab(const std::filesystem::path& path);

}  // namespace speedlab
