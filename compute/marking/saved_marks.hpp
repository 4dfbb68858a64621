// Reads what a marking wrote. Nothing here runs code or changes a file.
#pragma once

#include <filesystem>
#include <stop_token>

#include "compute/model/mark.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

bool is_marks_folder(const std::filesystem::path& folder);

/// Throws InputError.
Report load_student_report(const std::filesystem::path& folder, const std::string& student);

/// Statuses and times come from the reports, and gradebook.csv adds the students who have none.
/// Throws InputError, or Interrupted.
Gradebook load_marks(const std::filesystem::path& folder, const std::stop_token& stop);

}  // namespace speedlab
