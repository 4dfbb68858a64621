// From a marking to the files that Moodle, Canvas and Gradescope take.
#pragma once

#include "compute/marking/marking.hpp"
#include "compute/marking/uploads/grade_sheet.hpp"

namespace speedlab {

struct Uploads {
  std::vector<GradeSheet> sheets{};
  /// Gets results.json. The marking's submissions are then the files of one student or group.
  std::filesystem::path gradescope{};
};

/// mark_class(), and then the files for upload, unless it was cancelled. The notes tell of those.
/// What does not fit the class is refused before any code runs.
MarkingOutcome mark_for_upload(Session& session, Marking marking, const Uploads& uploads,
                               const Destination& destination, const std::stop_token& cancel,
                               const MarkingListener& listener);

/// Writes moodle.csv with feedback.zip, or canvas.csv, among finished marks, and runs no code.
/// Those whom a worksheet calls late are so in the marks from then on. Throws InputError, or
/// std::runtime_error if a file cannot be written.
MarkingOutcome write_uploads(const Uploads& uploads, const std::filesystem::path& folder);

}  // namespace speedlab
