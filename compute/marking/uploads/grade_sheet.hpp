// What Moodle's worksheet and Canvas's export have in common. All errors are InputErrors.
#pragma once

#include <filesystem>

#include "compute/base/errors.hpp"
#include "compute/marking/uploads/saved_sheet.hpp"

namespace speedlab {

enum class GradeSystem { moodle, canvas };

/// A student, as the teacher's file lists them.
struct ListedStudent {
  enum class Lateness { in_time, late, unclear };

  std::size_t row = 0;
  std::string id{};     ///< The number that the download's file names have.
  std::string label{};  ///< "Participant 81", which is all that anonymous marking shows.
  std::string name{};
  std::vector<std::string> aliases{};  ///< Such as a login or an email address.
  std::string group{};
  Lateness lateness = Lateness::in_time;
  bool is_closed = false;  ///< The system takes no grade here, or the student is excused.

  [[nodiscard]] const std::string& title() const { return name.empty() ? label : name; }
};

/// The teacher's own file, and where its grades go.
struct GradeSheet {
  GradeSystem system;
  SavedSheet cells;
  std::size_t grade_column = 0;
  std::optional<std::size_t> comment_column{};
  std::string most{};  ///< The highest grade, as the file spells it. It may be empty in Canvas.
  std::vector<ListedStudent> students{};
  std::filesystem::path place{};
};

/// The grades could go to several columns. The message describes the doubt.
class ColumnQuestion : public InputError {
 public:
  ColumnQuestion(const std::string& message, std::vector<std::string> candidates)
      : InputError(message), headings(std::move(candidates)) {}

  std::vector<std::string> headings;
};

// `column` is the heading of the grades' column, or empty to find it. These throw ColumnQuestion.

GradeSheet read_moodle_worksheet(SavedSheet cells, const std::string& column);
GradeSheet read_canvas_export(SavedSheet cells, const std::string& column);

/// Without a `system`, the headings tell which it is.
GradeSheet load_grade_sheet(const std::filesystem::path& file, std::optional<GradeSystem> system,
                            const std::string& column);

// For the two readers.

bool has_canvas_headings(const SavedSheet& cells);

/// The candidate that `typed` names, or without that the only one. A heading such as "Lab 3 (4417)"
/// also goes by its title or its number. `doubt` is the question's sentence.
std::size_t choose_grade_column(const SavedSheet& cells, const std::vector<std::size_t>& candidates,
                                const std::string& typed, const std::string& doubt);

}  // namespace speedlab
