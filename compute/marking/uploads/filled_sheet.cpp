#include "compute/marking/uploads/filled_sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compute/analysis/points.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/marking/uploads/pairing.hpp"

namespace speedlab {
namespace {

/// Moodle keeps a comment as HTML. Its tag also stops a spreadsheet from seeing a formula.
std::string moodle_comment(const std::string& comment, bool is_utf8) {
  std::string html = "<p>";
  for (const char32_t letter : utf8::utf8to32(as_utf8(comment))) {
    if (letter == '\n') {
      html += "<br>";
    } else if (std::u32string_view(U"<>&\"").find(letter) != std::u32string_view::npos ||
               (letter > 0x7F && !is_utf8)) {
      html += fmt::format("&#{};", static_cast<std::uint32_t>(letter));
    } else if (letter >= ' ') {
      utf8::append(letter, std::back_inserter(html));
    }
  }
  return html + "</p>";
}

/// mod/assign/feedback/file/importziplib.php splits this at underscores, and goes by the number.
std::string path_in_feedback_zip(const ListedStudent& student) {
  std::string name = fmt::format("{:.60}", student.title());
  const auto is_special = [](char letter) {
    return std::string_view("_/\\:.~*?\"<>|").find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(name, is_special, ' ');
  return fmt::format("{}_{}_assignsubmission_file_/feedback.html", name, student.id);
}

class SheetFiller {
 public:
  SheetFiller(const GradeSheet& sheet, const Gradebook& gradebook)
      : sheet_(sheet),
        gradebook_(gradebook),
        cells_(sheet.cells),
        is_utf8_(cells_.is_utf8()),
        most_(number_in_cell(sheet.most).value_or(0)) {}

  FilledSheet run() {
    const auto pairs = pair_with_marks(sheet_, gradebook_.marks);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      if (pairs[index]) {
        fill(sheet_.students[index], gradebook_.marks[*pairs[index]]);
      } else {
        name("Listed, but with no submission, so no grade", sheet_.students[index].title());
      }
    }
    const std::set<std::optional<std::size_t>> paired(pairs.begin(), pairs.end());
    for (std::size_t mark = 0; mark < gradebook_.marks.size(); ++mark) {
      if (!paired.contains(mark))
        name("Handed in, but with no row that is surely theirs", gradebook_.marks[mark].student);
    }
    if (most_ <= 0)
      filled_.notes.emplace_back("The assignment has no maximum, so the points are not scaled.");
    for (const auto& [cause, names] : named_)
      filled_.notes.push_back(fmt::format("{}: {}.", cause, fmt::join(names, "; ")));
    // Canvas reads no tabs.
    const bool needs_commas = !is_moodle() && cells_.separator() == '\t';
    filled_.text = needs_commas ? cells_.text(',') : cells_.text();
    return filled_;
  }

 private:
  [[nodiscard]] bool is_moodle() const { return sheet_.system == GradeSystem::moodle; }

  void name(const std::string& cause, const std::string& student) {
    named_[cause].push_back(student);
  }

  void fill(const ListedStudent& student, const Mark& mark) {
    const std::optional<double> points = mark.grade();
    if (student.is_closed) {
      name(is_moodle() ? "Locked in Moodle, so left as it was"
                       : "Excused or not assigned in Canvas, so left as it was",
           student.title());
    } else if (!points) {
      name("Could not be marked in full, so no grade", student.title());
    } else {
      set_grade(student, *points);
      add_comment(student, mark.comment);
      if (!mark.change_doubt.empty())
        name("Your own points or comment may no longer fit, but count", student.title());
      if (mark.score.late_factor != 1 && !mark.teachers_points)
        name("Late, so with the lab's share of their points", student.title());
      if (student.lateness == ListedStudent::Lateness::unclear)
        name("Perhaps late, in words that Speedlab does not know, so counted as in time",
             student.title());
      if (is_moodle() && !mark.page.empty())
        filled_.pages[path_in_feedback_zip(student)] = mark.page;
    }
  }

  void set_grade(const ListedStudent& student, double points) {
    const bool is_scaled = most_ > 0 && gradebook_.most_points > 0;
    double grade =
        std::round(100 * (is_scaled ? points * most_ / gradebook_.most_points : points)) / 100;
    if (is_moodle() && grade > most_) {  // Moodle would skip the row.
      name("Above Moodle's maximum, so cut to it", student.title());
      grade = most_;
    }
    std::string text = points_text(grade);
    // Both systems take a point in any language, so a comma is used only where the file has one.
    const std::size_t sign = sheet_.most.find_last_of(".,");
    if (sign != std::string::npos) std::ranges::replace(text, '.', sheet_.most[sign]);
    ++filled_.grades;
    const std::string former = cells_.words(student.row, sheet_.grade_column);
    if (number_in_cell(former) == number_in_cell(text)) return;
    if (!former.empty())
      name("Had another grade", fmt::format("{} ({}, now {})", student.title(), former, text));
    cells_.set(student.row, sheet_.grade_column, text);
  }

  /// What the teacher has already written in Moodle stays before it.
  void add_comment(const ListedStudent& student, const std::string& comment) {
    if (comment.empty()) return;
    if (!sheet_.comment_column) {
      name(is_moodle() ? "Your comment has no column here, and is only on the feedback page"
                       : "Canvas's import takes no comments, so yours is left out",
           student.title());
      return;
    }
    const std::string former = cells_.cell(student.row, *sheet_.comment_column);
    const std::string html = moodle_comment(comment, is_utf8_);
    if (former.find(html) == std::string::npos)
      cells_.set(student.row, *sheet_.comment_column, former + html);
  }

  const GradeSheet& sheet_;
  const Gradebook& gradebook_;
  SavedSheet cells_;
  bool is_utf8_;
  double most_;
  FilledSheet filled_;
  std::map<std::string, std::vector<std::string>>
      named_;  ///< The students, by what is said of them.
};

}  // namespace

FilledSheet fill_in_grades(const GradeSheet& sheet, const Gradebook& gradebook) {
  return SheetFiller(sheet, gradebook).run();
}

}  // namespace speedlab
