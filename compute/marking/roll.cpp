#include "compute/marking/roll.hpp"

#include <fmt/format.h>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/marks.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/marking/marking_places.hpp"
#include "compute/marking/marks_folder.hpp"

namespace speedlab {
namespace {

HandedOut handed_out_for(const Marking& marking, const Session& session) {
  if (marking.plan.lab) return {*marking.plan.lab, lab_files_of(marking)};
  return HandedOut(*session.find_code(find_workload(session.catalog(), marking.plan.workload).id));
}

/// Without a back end that the lab asks for, everybody would lose its share of the points.
std::vector<Backend> backends_to_mark(const PlanText& plan) {
  std::vector<Backend> backends = parse_backends(plan.backends.value_or("all"));
  if (!plan.lab) return backends;
  const LabDescription lab = describe_lab(*plan.lab);
  for (const Backend backend : lab.workload.code_rules.backends) {
    if (admits(backends, backend)) continue;
    throw InputError(fmt::format(
        "The lab asks for {} code, which is not among the back ends being marked. Mark that back "
        "end too, or take it out of the lab.",
        row_of(backend).in_sentence));
  }
  return backends;
}

}  // namespace

Roll::Roll(const Marking& marking, const Session& session, const std::stop_token& cancel)
    : flags_(marking.flags),
      backends_(backends_to_mark(marking.plan)),
      handed_out_(handed_out_for(marking, session)),
      submissions_(
          find_submissions(marking.submissions, marking.layout, handed_out_.function(), cancel)),
      fingerprints_(submissions_.size()),
      marks_(submissions_.size()),
      remarks_(submissions_.size()) {
  for (std::size_t student = 0; student < marks_.size(); ++student) set_pending(student);
  if (!marking.find_late) return;
  for (const std::size_t student : marking.find_late(marks_))
    marks_.at(student).is_late = submissions_.at(student).is_late = true;
}

std::vector<CodeFile> Roll::load_files(std::size_t student) {
  try {
    auto [files, remark] = own_work_in(submissions_[student], handed_out_);
    const Backend first = files.front().backend;
    std::erase_if(files, [&](const CodeFile& file) { return !admits(backends_, file.backend); });
    if (files.empty()) {
      throw InputError(fmt::format("Its code is {}, which is not among the back ends being marked.",
                                   row_of(first).in_sentence));
    }
    for (CodeFile& file : files) file.flags = flags_;
    remarks_[student] = remark;
    fingerprints_[student] = fingerprints_of(files, handed_out_.function(), handed_out_.phrases());
    return files;
  } catch (const InputError& error) {
    set(student, {.student = name_of(student), .status = Status::failed, .reason = error.what()});
    if (dynamic_cast<const WorkLeftOut*>(&error) != nullptr)
      marks_[student].score.doubt = WorkLeftOut::doubt;
    return {};
  }
}

void Roll::set_mark(std::size_t student, const Report& report) {
  Mark mark = mark_of(name_of(student), report, submissions_[student].is_late);
  mark.reason = join_parts({mark.reason, remarks_[student]}, " ");
  set(student, std::move(mark));
}

void Roll::set(std::size_t student, Mark mark) {
  if (mark.is_final()) mark.page = MarksFolder::page_of(mark.student);
  mark.id = submissions_[student].id;
  mark.is_late = submissions_[student].is_late;
  marks_[student] = std::move(mark);
}

}  // namespace speedlab
