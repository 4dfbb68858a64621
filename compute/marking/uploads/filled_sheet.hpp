#pragma once

#include <map>

#include "compute/marking/uploads/grade_sheet.hpp"
#include "compute/model/mark.hpp"

namespace speedlab {

struct FilledSheet {
  std::string text;
  std::size_t grades = 0;
  /// The pages in the marks' folder, by the paths that Moodle's zip of feedback gives them.
  std::map<std::string, std::string> pages{};
  std::vector<std::string> notes{};  ///< They name whoever needs the teacher's eye.
};

/// Puts each grade in, scaled to the sheet's maximum, and for Moodle the teacher's comment. Every
/// other cell stays as it was. Throws InputError if the sheet is another class's.
FilledSheet fill_in_grades(const GradeSheet& sheet, const Gradebook& gradebook);

}  // namespace speedlab
