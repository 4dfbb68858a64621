#include "compute/marking/uploads/grade_sheet.hpp"

#include <fmt/format.h>

#include "compute/formats/input_file.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {

GradeSheet load_grade_sheet(const std::filesystem::path& file, std::optional<GradeSystem> system,
                            const std::string& column) {
  constexpr std::size_t most_mib = 64;
  try {
    SavedSheet cells(read_file(file, most_mib, "list of grades"));
    const bool is_canvas = system ? system == GradeSystem::canvas : has_canvas_headings(cells);
    GradeSheet sheet = is_canvas ? read_canvas_export(std::move(cells), column)
                                 : read_moodle_worksheet(std::move(cells), column);
    sheet.place = file;
    return sheet;
  } catch (const ColumnQuestion&) {
    throw;
  } catch (const InputError& error) {
    throw InputError("Cannot use " + one_line(file.string()) + ": " + error.what());
  }
}

std::size_t choose_grade_column(const SavedSheet& cells, const std::vector<std::size_t>& candidates,
                                const std::string& typed, const std::string& doubt) {
  const std::string wanted = plain_text(typed);
  std::vector<std::string> headings;
  std::vector<std::size_t> named;
  for (const std::size_t column : candidates) {
    const std::string heading = plain_text(headings.emplace_back(cells.words(0, column)));
    if (wanted.empty() || heading == wanted || heading.substr(0, heading.rfind(" (")) == wanted ||
        heading.ends_with("(" + wanted + ")"))
      named.push_back(column);
  }
  if (named.size() == 1) return named.front();
  if (wanted.empty()) throw ColumnQuestion(doubt, headings);
  throw ColumnQuestion(fmt::format("{} column that takes grades is called {}.",
                                   named.empty() ? "No" : "More than one", in_quotes(typed)),
                       headings);
}

}  // namespace speedlab
