#include "compute/marking/saved_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/marks.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/marking/gradebook_rows.hpp"
#include "compute/marking/marks_folder.hpp"
#include "compute/marking/own_work.hpp"

namespace speedlab {
namespace {

std::vector<Mark> marks_in_gradebook(const std::filesystem::path& folder) {
  std::vector<Mark> marks;
  for (const GradebookRow& row : written_rows_in(folder)) {
    const auto* status = std::ranges::find(status_ids, row.cell("Status"));
    if (status == status_ids.end()) continue;
    marks.push_back({.student = row.cell("Student"),
                     .status = static_cast<Status>(status - status_ids.begin()),
                     .reason = row.cell("Reason"),
                     .id = row.cell("ID"),
                     .is_late = row.cell("Late") == "late"});
    if (!row.cell("Alike").empty()) marks.back().alike = split_at(row.cell("Alike"), "; ");
    if (row.cell("Note on points").ends_with(WorkLeftOut::doubt))
      marks.back().score.doubt = WorkLeftOut::doubt;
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
    mark.alike = row.alike;
    row = std::move(mark);
  } catch (const InputError& error) {
    row.reason += std::string(row.reason.empty() ? "" : " ") + error.what();
  }
}

void require_marks_in(const std::filesystem::path& folder) {
  if (!is_marks_folder(folder)) {
    throw InputError(one_line(folder.string()) +
                     " holds no marks. Choose a folder with baseline.json and reports/ in it.");
  }
}

/// Without the teacher's changes, and so without ranks.
Gradebook marks_as_marked(const std::filesystem::path& folder, const std::stop_token& stop) {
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
  for (const Mark& row : marks_in_gradebook(folder))
    add(row, reports.erase(student_file_stem(row.student)) > 0 && row.is_final());
  for (const std::filesystem::path& student : reports) add({student.string()}, true);
  score_missing_work(gradebook.marks, baseline);
  return gradebook;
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

std::vector<std::string> hidden_case_names(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  try {
    const Report baseline = load_report(folder / "baseline.json", {});
    if (!baseline.plan.lab) return {};
    const LabDescription lab = describe_lab(*baseline.plan.lab);
    for (const LabCase& one : lab.cases) {
      if (one.is_hidden) names.push_back(one.name);
    }
  } catch (const InputError&) {
    return {};
  }
  return names;
}

Gradebook load_marks(const std::filesystem::path& folder, const std::stop_token& stop) {
  require_marks_in(folder);
  Gradebook gradebook = marks_as_marked(folder, stop);
  MarkChanges changes(folder);
  changes.take_edits();
  changes.apply_to(gradebook);
  rank_marks(gradebook.marks);
  return gradebook;
}

MarkingOutcome change_marks(const std::filesystem::path& folder,
                            const std::optional<ChangeRequest>& request) {
  require_marks_in(folder);
  MarksFolder files(folder);
  Gradebook gradebook = marks_as_marked(folder, {});
  if (request) {
    files.apply_changes(gradebook);
    const auto mark = std::ranges::find(gradebook.marks, request->student, &Mark::student);
    if (mark == gradebook.marks.end()) {
      throw InputError(fmt::format("The gradebook has no student “{}”. Spell the name as it does.",
                                   one_line(request->student)));
    }
    files.change(*mark, gradebook.most_points,
                 {request->points ? parse_points(*request->points) : mark->teachers_points,
                  request->comment.value_or(mark->comment)});
  }
  files.apply_changes(gradebook);
  rank_marks(gradebook.marks);
  files.publish(gradebook, files.hides_names());
  return {std::move(gradebook), folder, "", files.notes()};
}

}  // namespace speedlab
