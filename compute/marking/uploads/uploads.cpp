#include "compute/marking/uploads/uploads.hpp"

#include <fmt/format.h>

#include <set>

#include "compute/analysis/marks.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/sandbox.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/marking/archives.hpp"
#include "compute/marking/marking_places.hpp"
#include "compute/marking/marks_folder.hpp"
#include "compute/marking/saved_marks.hpp"
#include "compute/marking/uploads/filled_sheet.hpp"
#include "compute/marking/uploads/gradescope.hpp"
#include "compute/marking/uploads/pairing.hpp"
#include "compute/platform/system.hpp"
#include "compute/session/input_files.hpp"

namespace speedlab {
namespace {

std::string bytes_for_upload(const std::filesystem::path& file) {
  constexpr std::size_t most_mib = 2048;
  return naming_file(file, [&] { return read_file(file, most_mib, "file"); });
}

void require_sheets_spared(const Uploads& uploads, const std::filesystem::path& folder,
                           const std::filesystem::path& csv) {
  for (const GradeSheet& sheet : uploads.sheets) {
    for (const std::filesystem::path& output :
         {folder / "moodle.csv", folder / "canvas.csv", folder / "gradebook.csv", csv,
          uploads.gradescope}) {
      if (output.empty() || !overwrite_each_other(output, sheet.place)) continue;
      throw InputError(fmt::format("The marks would replace {}. Keep your download elsewhere.",
                                   one_line(sheet.place.string())));
    }
  }
}

/// Gradescope keeps it beside the submission's folder. Elsewhere there is none.
bool is_late_by_metadata(const std::filesystem::path& submission) {
  const std::filesystem::path file =
      (std::filesystem::absolute(submission) / "../submission_metadata.json").lexically_normal();
  if (!std::filesystem::exists(file)) return false;
  const std::string text = bytes_for_upload(file);
  return naming_file(file, [&] { return is_late_in_gradescope(text); });
}

/// Makes the submission the only student's folder of a class in `scratch`.
void make_class_of_one(Marking& marking, const std::filesystem::path& results,
                       const std::filesystem::path& scratch) {
  namespace fs = std::filesystem;
  if (!fs::exists(marking.submissions))
    throw InputError("There is no " + one_line(marking.submissions.string()) + ".");
  marking.folder = marks_folder_of(marking);
  require_outputs_apart(marking);
  const fs::path given = fs::canonical(marking.submissions);
  if (lies_in(fs::weakly_canonical(fs::absolute(results)), given))
    throw InputError("The results cannot go inside the submission. Choose another file.");
  InputFiles lab;
  if (marking.plan.lab) lab.add_lab(marking.lab_place);
  lab.require_spared(results);
  require_writable(results);
  const fs::path own = scratch / "Submission";
  fs::create_directory(own);
  fs::copy(given, fs::is_directory(given) ? own : own / marking.submissions.filename(),
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  marking.submissions = scratch;
}

/// One member's extension is the whole group's.
std::set<std::size_t> late_in_sheets(const Uploads& uploads, const std::vector<Mark>& marks) {
  std::set<std::size_t> late;
  for (const GradeSheet& sheet : uploads.sheets) {
    const auto pairs = pair_with_marks(sheet, marks);
    std::map<std::size_t, bool> are_all_late;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      if (!pairs[index]) continue;
      bool& all = are_all_late.try_emplace(*pairs[index], true).first->second;
      all = all && sheet.students[index].lateness == ListedStudent::Lateness::late;
    }
    for (const auto& [mark, is_late] : are_all_late) {
      if (is_late) late.insert(mark);
    }
  }
  return late;
}

class UploadWriter {
 public:
  explicit UploadWriter(MarkingOutcome& outcome)
      : outcome_(outcome), marks_(outcome.gradebook.marks), folder_(outcome.folder) {}

  void write(const Uploads& uploads) {
    for (const GradeSheet& sheet : uploads.sheets) write_sheet(sheet);
    if (!uploads.gradescope.empty()) write_results(uploads.gradescope);
  }

  /// The marks may have been made without the worksheet, and edited in gradebook.csv since.
  void bring_up_to_date(const Uploads& uploads) {
    outcome_.gradebook = load_marks(outcome_.folder, {});
    for (const std::size_t index : late_in_sheets(uploads, marks_)) {
      Mark& mark = marks_.at(index);
      mark.is_late = true;
      if (const std::optional<Report> report = report_behind(mark))
        mark.score = mark_of(mark.student, *report, true).score;
    }
    folder_.publish(outcome_.gradebook, folder_.hides_names());
    outcome_.notes = folder_.notes();
  }

 private:
  void note(std::string sentence) {
    if (!sentence.empty()) outcome_.notes.push_back(std::move(sentence));
  }

  [[nodiscard]] std::optional<Report> report_behind(const Mark& mark) const {
    return mark.file.empty() ? std::nullopt : folder_.report_of(mark.student);
  }

  /// The pages are taken as they are in the folder, so with any edits of the teacher's.
  [[nodiscard]] std::string feedback_zip(const FilledSheet& filled) const {
    std::map<std::string, std::string> pages;
    for (const auto& [path, page] : filled.pages)
      pages[path] = bytes_for_upload(outcome_.folder / page);
    const ScratchFolder scratch;
    write_zip(scratch.path() / "feedback.zip", pages);
    return bytes_for_upload(scratch.path() / "feedback.zip");
  }

  void write_sheet(const GradeSheet& sheet) {
    const bool is_moodle = sheet.system == GradeSystem::moodle;
    const FilledSheet filled = fill_in_grades(sheet, outcome_.gradebook);
    const char* name = is_moodle ? "moodle.csv" : "canvas.csv";
    PublishedFiles files(outcome_.folder);
    if (is_moodle) files.write("feedback.zip", feedback_zip(filled));
    files.write(name, filled.text);
    std::erase(outcome_.notes, on_earlier_upload(name));
    note(files.note());
    note(fmt::format("{} has grades for {} of {}, under “{}”{}.",
                     one_line((outcome_.folder / name).string()), filled.grades,
                     count_of(std::ssize(sheet.students), "student"),
                     sheet.cells.words(0, sheet.grade_column),
                     is_moodle ? ". Their pages are in feedback.zip, beside it" : ""));
    if (is_moodle && sheet.cells.separator() != ',') {
      note(fmt::format("When you upload it, choose the separator {}.",
                       sheet.cells.separator() == ';' ? "Semicolon" : "Tab"));
    }
    if (!sheet.cells.is_utf8())
      note("Like your file, it is not in UTF-8. When you upload it, choose its encoding.");
    for (const std::string& sentence : filled.notes) note(sentence);
  }

  void write_results(const std::filesystem::path& file) {
    const Mark& mark = marks_.front();
    const std::optional<Report> report = report_behind(mark);
    write_file(file, gradescope_results(outcome_.gradebook, mark, report ? &*report : nullptr));
    note(fmt::format("The results for Gradescope are in {}{}.", one_line(file.string()),
                     mark.grade() ? "" : ", with no score"));
  }

  MarkingOutcome& outcome_;
  std::vector<Mark>& marks_;
  MarksFolder folder_;
};

}  // namespace

MarkingOutcome mark_for_upload(Session& session, Marking marking, const Uploads& uploads,
                               const Destination& destination, const std::stop_token& cancel,
                               const MarkingListener& listener) {
  const bool is_for_one = !uploads.gradescope.empty();
  require_sheets_spared(uploads, marks_folder_of(marking), marking.csv);
  const bool is_late = is_for_one && is_late_by_metadata(marking.submissions);
  std::optional<ScratchFolder> scratch;
  if (is_for_one) make_class_of_one(marking, uploads.gradescope, scratch.emplace().path());
  marking.find_late = [&](const std::vector<Mark>& marks) {
    if (is_for_one && marks.size() != 1)
      throw InputError("Gradescope's results are for one submission, and this holds several.");
    return is_late ? std::set<std::size_t>{0} : late_in_sheets(uploads, marks);
  };
  MarkingOutcome outcome = mark_class(session, marking, destination, cancel, listener);
  if ((is_for_one || !uploads.sheets.empty()) && !cancel.stop_requested() &&
      !outcome.gradebook.title.empty())
    UploadWriter(outcome).write(uploads);
  return outcome;
}

MarkingOutcome write_uploads(const Uploads& uploads, const std::filesystem::path& folder) {
  require_sheets_spared(uploads, folder, {});
  MarkingOutcome outcome{{}, folder};
  UploadWriter writer(outcome);
  writer.bring_up_to_date(uploads);
  writer.write(uploads);
  return outcome;
}

}  // namespace speedlab
