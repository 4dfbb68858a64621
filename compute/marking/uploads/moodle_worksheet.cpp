// Moodle's grading worksheet, as mod/assign/gradingtable.php writes it. Its headings are in the
// teacher's language, but its columns have one order: the identifier, the name and other fields of
// the user, the status, perhaps the group and the marker, the grade, and the maximum grade.
#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "compute/formats/typed_text.hpp"
#include "compute/marking/uploads/grade_sheet.hpp"

namespace speedlab {
namespace {

using MoodleWords = std::initializer_list<std::string_view>;

// Each list is in lower case, but for letters outside ASCII.
const MoodleWords grade_headings{"grade",        "bewertung",     "note",        "calificación",
                                 "qualificació", "cualificación", "valutazione", "avaliação",
                                 "nota",         "kalifikazioa"};
const MoodleWords status_headings{"status", "statut", "estado", "estatus", "estat", "stato"};
const MoodleWords group_headings{"group", "gruppe", "groupe", "grupo", "grup", "gruppo"};
const MoodleWords comment_headings{"feedback comments",
                                   "feedback als kommentar",
                                   "feedback par commentaires",
                                   "comentarios de retroalimentación",
                                   "comentaris de retroacció.",
                                   "comentários de feedback",
                                   "commenti",
                                   "feedback-iruzkinak"};
const MoodleWords words_for_no{"no", "nein", "non", "não", "nee", "ez"};
/// The language packs' "submittedlateshort", without its span of time.
const MoodleWords words_for_late{
    " late",       " zu spät", " später",     "en retard de ",  " después",
    " de retraso", " tard",    " atrasado",   " fora de prazo", " beranduago",
    " laat",       " sent",    " po termínu", " sonrası",       "Срок выполнения закончился ",
    "之后"};

bool is_one_of(MoodleWords known, const std::string& cell) {
  return std::ranges::count(known, plain_text(cell)) > 0;
}

/// A status is parts between dashes, as in "Submitted for grading - 2 hours 5 mins late - Graded".
/// Moodle has allowed for extensions. The other parts with digits all have a colon.
ListedStudent::Lateness lateness_in(const std::string& status) {
  const std::vector<std::string> parts = split_at(status, " - ");
  if (parts.size() < 2 || parts[1].find_first_of("0123456789") == std::string::npos ||
      parts[1].find(':') != std::string::npos || parts[1].find("：") != std::string::npos)
    return ListedStudent::Lateness::in_time;
  const std::string part = plain_text(parts[1]);
  const bool is_known = std::ranges::any_of(words_for_late, [&](std::string_view words) {
    return part.starts_with(words) || part.ends_with(words);
  });
  return is_known ? ListedStudent::Lateness::late : ListedStudent::Lateness::unclear;
}

class WorksheetReader {
 public:
  explicit WorksheetReader(const SavedSheet& cells) : cells_(cells) {
    for (std::size_t row = 1; row < cells.rows(); ++row) {
      if (!cells.is_blank(row)) rows_.push_back(row);
    }
    if (rows_.empty()) throw InputError("It lists no student.");
  }

  [[nodiscard]] std::optional<std::size_t> column_among(MoodleWords headings) const {
    for (std::size_t column = 1; column < cells_.columns(); ++column) {
      if (is_one_of(headings, cells_.words(0, column))) return column;
    }
    return std::nullopt;
  }

  /// A grade's column has numbers or nothing, and the next has one maximum for everybody.
  [[nodiscard]] std::size_t grade_column(const std::string& typed) const {
    std::vector<std::size_t> candidates;
    for (std::size_t column = 1; column + 1 < cells_.columns(); ++column) {
      const std::optional<double> most = number_in_cell(cells_.words(rows_.front(), column + 1));
      const bool is_known = is_one_of(grade_headings, cells_.words(0, column));
      const auto fits = [&](std::size_t row) {
        const std::string grade = cells_.words(row, column);
        return (is_known || grade.empty() || number_in_cell(grade)) &&
               number_in_cell(cells_.words(row, column + 1)) == most;
      };
      if (most.value_or(0) <= 0 || !std::ranges::all_of(rows_, fits)) continue;
      if (is_known && typed.empty()) return column;
      candidates.push_back(column);
    }
    if (candidates.empty()) {
      throw InputError(
          "It has no column of grades before one with the maximum grade. In the assignment's "
          "settings, the grade's type must be Point, and not Scale.");
    }
    return choose_grade_column(cells_, candidates, typed,
                               "Several columns of the worksheet could hold the grades.");
  }

  /// Refuses a file that is no worksheet, before its columns are looked for.
  [[nodiscard]] std::vector<ListedStudent> participants() const {
    static const std::regex form(R"(\D{1,80}(\d{1,18}))");
    std::vector<ListedStudent> students;
    std::set<std::string> ids;
    for (const std::size_t row : rows_) {
      const std::string label = cells_.words(row, 0);
      std::smatch parts;
      if (!std::regex_match(label, parts, form)) {
        throw InputError(fmt::format(
            "Line {} begins with {}, and not with an identifier such as “Participant 81”. Take the "
            "file that the assignment's “Download grading worksheet” gives.",
            cells_.line_of(row), in_quotes(label)));
      }
      if (!ids.insert(parts[1]).second)
        throw InputError(fmt::format("Line {} lists {} again.", cells_.line_of(row), label));
      students.push_back({row, parts[1], label});
    }
    return students;
  }

  void describe(ListedStudent& student, std::size_t grade) const {
    const auto cell = [&](std::size_t column) { return cells_.words(student.row, column); };
    const std::optional<std::size_t> status = column_among(status_headings);
    const std::size_t end_of_user = status.value_or(grade - 1);
    if (end_of_user > 1) student.name = cell(1);
    for (std::size_t column = 2; column < end_of_user; ++column)
      student.aliases.push_back(cell(column));
    // In another language this may be the status, which is no group's name.
    student.group = cell(column_among(group_headings).value_or(grade - 1));
    for (std::size_t column = status.value_or(1); column < (status ? *status + 1 : grade);
         ++column) {
      if (student.lateness != ListedStudent::Lateness::late)
        student.lateness = std::max(student.lateness, lateness_in(cell(column)));
    }
    // "Grade can be changed" follows the maximum, or the state of a marking workflow after that.
    student.is_closed =
        is_one_of(words_for_no, cell(grade + 2)) || is_one_of(words_for_no, cell(grade + 3));
  }

 private:
  const SavedSheet& cells_;
  std::vector<std::size_t> rows_;
};

}  // namespace

GradeSheet read_moodle_worksheet(SavedSheet cells, const std::string& column) {
  if (has_canvas_headings(cells)) throw InputError("It is from Canvas, and not from Moodle.");
  GradeSheet sheet{GradeSystem::moodle, std::move(cells)};
  const WorksheetReader reader(sheet.cells);
  sheet.students = reader.participants();
  sheet.grade_column = reader.grade_column(column);
  sheet.comment_column = reader.column_among(comment_headings);
  sheet.most = sheet.cells.words(sheet.students.front().row, sheet.grade_column + 1);
  for (ListedStudent& student : sheet.students) reader.describe(student, sheet.grade_column);
  return sheet;
}

}  // namespace speedlab
