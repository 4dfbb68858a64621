#include "app/upload_flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace speedlab {

void UploadFlags::add_to(CLI::App& mark) {
  CLI::Option* moodle =
      mark.add_option("--moodle", moodle_, "Fills a copy of Moodle's grading worksheet in")
          ->type_name("WORKSHEET.csv");
  mark.add_option("--moodle-column", moodle_column_, "Gets the grades (default: asks if in doubt)")
      ->type_name("HEADING")
      ->needs(moodle);
  CLI::Option* canvas =
      mark.add_option("--canvas", canvas_, "Fills a copy of Canvas's export of the grades in")
          ->type_name("EXPORT.csv");
  mark.add_option("--canvas-column", canvas_column_, "The assignment, where the export has several")
      ->type_name("HEADING")
      ->needs(canvas);
  mark.add_option("--gradescope", gradescope_, "Marks one submission, and writes its results here")
      ->type_name("RESULTS.json")
      ->excludes(moodle)
      ->excludes(canvas);
}

Uploads UploadFlags::uploads() const {
  Uploads uploads{.gradescope = gradescope_};
  const auto add = [&](const std::string& file, GradeSystem system, const std::string& column,
                       const char* flag) {
    try {
      if (!file.empty()) uploads.sheets.push_back(load_grade_sheet(file, system, column));
    } catch (const ColumnQuestion& question) {
      throw InputError(fmt::format("{} Say which gets the grades, with {} and one of:\n  {}",
                                   question.what(), flag, fmt::join(question.headings, "\n  ")));
    }
  };
  add(moodle_, GradeSystem::moodle, moodle_column_, "--moodle-column");
  add(canvas_, GradeSystem::canvas, canvas_column_, "--canvas-column");
  return uploads;
}

}  // namespace speedlab
