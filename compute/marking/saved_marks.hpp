// Reads and changes what a marking wrote. Nothing here runs anyone's code.
#pragma once

#include <filesystem>
#include <stop_token>

#include "compute/marking/mark_changes.hpp"
#include "compute/marking/marking.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

bool is_marks_folder(const std::filesystem::path& folder);

/// Throws InputError.
Report load_student_report(const std::filesystem::path& folder, const std::string& student);

/// What the lab calls "Hidden case 1" and so on. Empty where the marks do not tell.
std::vector<std::string> hidden_case_names(const std::filesystem::path& folder);

/// Statuses and times come from the reports, and the gradebook adds the students who have none.
/// The teacher's changes count, also those just typed into gradebook.csv. It writes nothing.
/// Throws InputError, or Interrupted.
Gradebook load_marks(const std::filesystem::path& folder, const std::stop_token& stop);

/// What is left out stays as it is. An empty text takes the points or the comment away.
struct ChangeRequest {
  std::string student;
  std::optional<std::string> points{};
  std::optional<std::string> comment{};
};

/// Keeps the edits in gradebook.csv and then any request, and writes the gradebook, the
/// leaderboard and the pages anew. Throws InputError, or std::runtime_error if it cannot write.
MarkingOutcome change_marks(const std::filesystem::path& folder,
                            const std::optional<ChangeRequest>& request = {});

}  // namespace speedlab
