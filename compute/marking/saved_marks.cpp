#include "compute/marking/saved_marks.hpp"

#include <algorithm>
#include <map>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/marks.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/marking/marks_folder.hpp"

namespace speedlab {
namespace {

std::vector<std::vector<std::string>> split_csv(std::string_view text) {
  std::vector<std::vector<std::string>> rows(1, std::vector<std::string>(1));
  bool is_quoted = false;
  char previous = 0;
  for (const char letter : text) {
    if (letter == '"') {
      if (!is_quoted && previous == '"') rows.back().back() += letter;
      is_quoted = !is_quoted;
    } else if (!is_quoted && letter == ',') {
      rows.back().emplace_back();
    } else if (!is_quoted && letter == '\n') {
      rows.emplace_back(1);
    } else if (is_quoted || letter != '\r') {
      rows.back().back() += letter;
    }
    previous = letter;
  }
  return rows;
}

/// Takes off the apostrophe that keeps a spreadsheet from reading a formula.
std::string without_formula_guard(const std::string& cell) {
  const bool is_guarded = cell.size() > 1 && cell.front() == '\'' &&
                          std::string_view("=+-@\t\r ").find(cell[1]) != std::string_view::npos;
  return is_guarded ? cell.substr(1) : cell;
}

/// Columns are found by their titles, since a teacher may have added some.
std::vector<Mark> marks_in_csv(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return {};
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = naming_file(path, [&] { return read_file(path, 64, "gradebook"); });
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  const std::vector<std::vector<std::string>> rows = split_csv(text);
  std::vector<Mark> marks;
  for (const std::vector<std::string>& row : rows) {
    const auto cell = [&](const char* title) {
      const auto column = std::ranges::find(rows.front(), title) - rows.front().begin();
      const bool exists = column < std::min(std::ssize(row), std::ssize(rows.front()));
      return exists ? without_formula_guard(row[column]) : std::string();
    };
    const auto* status = std::ranges::find(status_ids, cell("Status"));
    if (status == status_ids.end()) continue;
    marks.push_back({.student = cell("Student"),
                     .status = static_cast<Status>(status - status_ids.begin()),
                     .reason = cell("Reason"),
                     .id = cell("ID"),
                     .is_late = cell("Late") == "late"});
  }
  return marks;
}

std::filesystem::path student_file_stem(const std::string& student) {
  return std::filesystem::path(MarksFolder::page_of(student)).stem();
}

void take_from_report(Mark& row, const std::filesystem::path& folder) {
  try {
    Mark mark = mark_of(row.student, load_student_report(folder, row.student), row.is_late);
    // The gradebook's reason also says which files were left aside.
    if (mark.status == row.status) mark.reason = row.reason;
    mark.id = row.id;
    mark.is_late = row.is_late;
    row = std::move(mark);
  } catch (const InputError& error) {
    row.reason += std::string(row.reason.empty() ? "" : " ") + error.what();
  }
}

}  // namespace

bool is_marks_folder(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return std::filesystem::exists(folder / "baseline.json", unreadable) &&
         std::filesystem::is_directory(folder / "reports", unreadable);
}

Report load_student_report(const std::filesystem::path& folder, const std::string& student) {
  return load_report(folder / "reports" / student_file_stem(student).concat(".json"), {});
}

Gradebook load_marks(const std::filesystem::path& folder, const std::stop_token& stop) {
  if (!is_marks_folder(folder)) {
    throw InputError(one_line(folder.string()) +
                     " holds no marks. Choose a folder with baseline.json and reports/ in it.");
  }
  const Report baseline = load_report(folder / "baseline.json", {});
  if (baseline.results.empty() || baseline.plan.threads.empty() || baseline.plan.blocks.empty())
    throw InputError("The marks' baseline.json holds no baseline.");
  Gradebook gradebook = gradebook_for(baseline);
  std::set<std::filesystem::path> reports;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "reports")) {
    if (entry.path().extension() == ".json") reports.insert(entry.path().stem());
  }
  const auto add = [&](Mark mark, bool has_report) {
    if (stop.stop_requested()) throw Interrupted();
    if (has_report) take_from_report(mark, folder);
    if (mark.is_final()) mark.page = MarksFolder::page_of(mark.student);
    gradebook.marks.push_back(std::move(mark));
  };
  for (const Mark& row : marks_in_csv(folder / "gradebook.csv"))
    add(row, reports.erase(student_file_stem(row.student)) > 0 && row.is_final());
  for (const std::filesystem::path& student : reports) add({student.string()}, true);
  score_missing_work(gradebook.marks, baseline);
  rank_marks(gradebook.marks);
  return gradebook;
}

}  // namespace speedlab
