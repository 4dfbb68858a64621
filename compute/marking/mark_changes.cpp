#include "compute/marking/mark_changes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "compute/analysis/marks.hpp"
#include "compute/analysis/points.hpp"
#include "compute/base/one_line.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/json_field.hpp"
#include "compute/marking/gradebook_rows.hpp"
#include "compute/marking/saved_marks.hpp"

namespace speedlab {
namespace {

constexpr int mark_changes_format = 1;
constexpr double most_teachers_points = 1e6;
constexpr std::size_t most_changes_mib = 64;

/// Spreadsheets end a cell's lines in ways of their own, and that is no edit.
std::string tidied_cell(std::string text) {
  std::erase(text, '\r');
  text.erase(text.find_last_not_of(" \t\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\n"));
}

/// Empty for a student who has no report.
std::string marked_work_of(const std::filesystem::path& folder, const std::string& student) {
  try {
    return work_digest(load_student_report(folder, student));
  } catch (const InputError&) {
    return "";
  }
}

/// Points that equal the row's own "Points as marked" are not the teacher's. That holds too for a
/// sheet that was opened before the latest marking, and saved after it.
std::optional<double> points_typed_in(const GradebookRow& row, std::optional<double> before) {
  if (!row.has("Points")) return before;
  const std::optional<double> typed = parse_points(row.cell("Points"));
  if (typed == before) return before;
  return typed == parse_points(row.cell("Points as marked")) ? std::nullopt : typed;
}

}  // namespace

std::optional<double> parse_points(const std::string& typed) {
  std::string text = tidied_cell(typed);
  if (text.empty()) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  double points = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, points).ptr != end || std::signbit(points) ||
      !std::isfinite(points) || points > most_teachers_points) {
    throw InputError(
        fmt::format("“{:.40}” is no number of points, such as 0, 7 or 2.5.", one_line(typed)));
  }
  return std::round(100 * points) / 100;
}

MarkChanges::MarkChanges(std::filesystem::path folder) : folder_(std::move(folder)) {
  const std::filesystem::path path = folder_ / mark_changes_name;
  if (!std::filesystem::exists(path)) return;
  entries_ = naming_file(path, [&] {
    const nlohmann::json tree = parse_json(read_file(path, most_changes_mib, "list of changes"));
    const JsonField json(tree);
    require_format(json["speedlab_changes"], mark_changes_format);
    std::map<std::string, Entry> entries;
    json["changes"].each(100'000, [&](const JsonField& one) {
      Entry& entry = entries[one["student"].verbatim(10'000)];
      if (const JsonField points = one["points"])
        entry.change.points = points.number(0, most_teachers_points);
      if (const JsonField comment = one["comment"])
        entry.change.comment = comment.verbatim(most_changes_mib << 20);
      one["id"].read(entry.id);
      one["work"].read(entry.work);
      if (const JsonField most = one["out_of"]) entry.most = most.number(0, 1e9);
    });
    return entries;
  });
}

std::string MarkChanges::json() const {
  nlohmann::ordered_json json{{"speedlab_changes", mark_changes_format},
                              {"changes", nlohmann::ordered_json::array()}};
  for (const auto& [student, entry] : entries_) {
    nlohmann::ordered_json own{{"student", student}};
    if (!entry.id.empty()) own["id"] = entry.id;
    if (entry.change.points) own["points"] = *entry.change.points;
    if (!entry.change.comment.empty()) own["comment"] = entry.change.comment;
    own.update({{"out_of", entry.most}, {"work", entry.work}});
    json["changes"].push_back(own);
  }
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

void MarkChanges::set(const Mark& mark, double most, MarkChange change) {
  change.comment = tidied_cell(change.comment);
  if (change == MarkChange{}) {
    entries_.erase(mark.student);
  } else {
    entries_[mark.student] = {std::move(change), mark.id, mark.work, most};
  }
}

void MarkChanges::note(std::string sentence) {
  if (std::ranges::count(notes_, sentence) == 0) notes_.push_back(std::move(sentence));
}

bool MarkChanges::take_edits() {
  std::vector<EditedRow> rows;
  try {
    rows = edited_rows_in(folder_);
  } catch (const InputError& error) {
    note(std::string("No edits of the gradebook were taken. ") + error.what());
  }
  std::vector<std::string> changed;
  for (const auto& [row, written] : rows) {
    const std::string student = written.cell("Student");
    const auto known = entries_.find(student);
    const MarkChange before = known != entries_.end() ? known->second.change : MarkChange{};
    MarkChange change = before;
    // The gradebook has a comment on one line, which must not cost it its paragraphs.
    const std::string comment = tidied_cell(row.cell("Comment"));
    if (row.has("Comment") && comment != one_line(before.comment)) change.comment = comment;
    double most = 1;
    try {
      most = parse_points(written.cell("Out of")).value_or(1);
      change.points = points_typed_in(row, before.points);
    } catch (const InputError& error) {
      note(fmt::format("The points of {} in gradebook.csv were not taken. {}", one_line(student),
                       error.what()));
    }
    if (change == before) continue;
    has_replaced_some_ = has_replaced_some_ || before != MarkChange{};
    set({.student = student, .id = written.cell("ID"), .work = marked_work_of(folder_, student)},
        most, change);
    changed.push_back(one_line(student));
  }
  if (changed.empty()) return false;
  note(fmt::format("Your points or comments in gradebook.csv count for: {}.",
                   fmt::join(changed, ", ")));
  return true;
}

/// A student's name gains its ID once a namesake hands in.
void MarkChanges::follow_renamed(const std::vector<Mark>& marks) {
  std::map<std::string, std::string> ids;
  std::multimap<std::string, std::string> students;
  for (const Mark& mark : marks) {
    ids[mark.student] = mark.id;
    if (!mark.id.empty()) students.emplace(mark.id, mark.student);
  }
  std::vector<std::string> gone;
  for (const auto& [student, entry] : entries_) {
    if (!ids.contains(student) && students.count(entry.id) == 1) gone.push_back(student);
  }
  for (const std::string& student : gone) {
    const std::string& now = students.find(entries_.at(student).id)->second;
    // Moodle's IDs are those of one assignment, so the name must agree too.
    if (!now.starts_with(student) && !student.starts_with(now)) continue;
    if (entries_.try_emplace(now, entries_.at(student)).second) entries_.erase(student);
  }
}

void MarkChanges::apply_to(Gradebook& gradebook) {
  follow_renamed(gradebook.marks);
  std::set<std::string> unused;
  for (const auto& [student, entry] : entries_) unused.insert(student);
  for (Mark& mark : gradebook.marks) {
    const auto known = entries_.find(mark.student);
    const bool has_change = unused.erase(mark.student) > 0;
    const Entry entry = has_change ? known->second : Entry{};
    mark.teachers_points = entry.change.points;
    mark.comment = entry.change.comment;
    mark.change_doubt.clear();
    if (!has_change || !mark.is_final()) continue;
    if (entry.work != mark.work) {
      mark.change_doubt =
          fmt::format("The teacher's {} from before this version of the work was marked.",
                      entry.change.points ? "points are" : "comment is");
    }
    if (entry.change.points && entry.most != gradebook.most_points) {
      add_sentence(mark.change_doubt, fmt::format("The teacher's points were given out of {}.",
                                                  points_text(entry.most)));
    }
  }
  if (unused.empty()) return;
  note(one_line(fmt::format("{} keeps your points or comments for those who have no row now: {}.",
                            mark_changes_name, fmt::join(unused, ", "))));
}

}  // namespace speedlab
