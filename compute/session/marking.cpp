#include "compute/session/marking.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/code/submissions.hpp"
#include "compute/session/marks_folder.hpp"
#include "compute/session/remote/far_machine.hpp"

namespace speedlab {
namespace {

/// What two markings must share for their times to stand in one list.
Plan settings_of(Plan plan) {
  plan.code.clear();
  plan.levels.clear();
  plan.backends.clear();
  return plan;
}

/// One run takes the files of as many students as fit, so that a launcher's queue is seldom waited
/// in.
class StudentBatch {
 public:
  struct Member {
    std::size_t student;
    std::vector<CodeFile> files;
    std::vector<Result> results{};
  };

  [[nodiscard]] bool is_empty() const { return members_.empty(); }

  /// Whether the largest submission might not fit.
  [[nodiscard]] bool is_full() const {
    constexpr std::size_t enough_files = 40;
    return code_.size() >= enough_files || bytes_ > (Plan::most_code_mib - CodeFile::most_mib)
                                                        << 20;
  }

  /// In the plan, each file's name begins with its member's number.
  void add(std::size_t student, const std::vector<CodeFile>& files) {
    for (const CodeFile& file : files) {
      code_.emplace_back(file).name = fmt::format("{} {}", members_.size(), file.name);
      bytes_ += file.bytes();
    }
    members_.push_back({student, files});
  }

  [[nodiscard]] const std::vector<CodeFile>& code() const { return code_; }

  /// Gives the member, once all of its files have their results.
  const Member* take(Result result) {
    Member& member = members_.at(std::stoul(result.job.code));
    result.job.code.erase(0, result.job.code.find(' ') + 1);
    member.results.push_back(std::move(result));
    return member.results.size() == member.files.size() ? &member : nullptr;
  }

 private:
  std::vector<Member> members_;
  std::vector<CodeFile> code_;
  std::size_t bytes_ = 0;
};

class ClassMarking {
 public:
  ClassMarking(Session& session, const Marking& marking, const Destination& destination,
               std::stop_token cancel, const MarkingListener& listener,
               const std::filesystem::path& folder)
      : session_(session),
        marking_(marking),
        destination_(destination),
        cancel_(std::move(cancel)),
        listener_(listener),
        backends_(plan_on({}, {}).backends),
        submissions_(find_submissions(marking.submissions)),
        folder_(folder) {}

  /// Gives why it broke off, if it did.
  std::string run() {
    recall_marks();
    if (listener_.on_start) listener_.on_start(marks_);
    for (std::size_t next = 0; !cancel_.stop_requested();) {
      StudentBatch batch;
      for (; next < marks_.size() && !batch.is_full(); ++next) {
        if (marks_[next].status != Status::pending) continue;
        if (const auto files = files_of(next); !files.empty()) batch.add(next, files);
      }
      if (batch.is_empty() && baseline_) break;
      if (std::string broken_off = run_batch(batch); !broken_off.empty()) return broken_off;
    }
    return "";
  }

  [[nodiscard]] Gradebook publish() const {
    if (!baseline_) return {"", "", "", marks_};
    Gradebook gradebook = gradebook_for(*baseline_);
    gradebook.marks = marks_;
    rank_marks(gradebook);
    folder_.publish(gradebook, marking_.hides_names);
    return gradebook;
  }

  [[nodiscard]] std::string on_earlier_marks() const {
    if (earlier_.empty()) return "";
    return "Earlier marks had other settings, and are now in " + one_line(earlier_.string());
  }

 private:
  [[nodiscard]] Plan plan_on(const Machine& machine, const std::vector<CodeFile>& code) const {
    PlanText text = marking_.plan;
    text.levels = textbook_level;
    const std::vector<Backend> chosen =
        parse_backends(std::exchange(text.backends, "all").value_or("all"));
    text.code = code;
    Plan plan = parse_plan(text, session_.catalog(), machine.cpu);
    const auto has_several = [](const auto& option) { return option.second.size() > 1; };
    if (plan.sizes.size() > 1 || plan.threads.size() > 1 || plan.blocks.size() > 1 ||
        std::ranges::any_of(plan.options, has_several)) {
      throw InputError(
          "Marking takes one size, one thread count, one block and one value of each option.");
    }
    plan.backends = chosen;
    return plan;
  }

  /// None where there is nothing to run, which then is the student's mark.
  std::vector<CodeFile> files_of(std::size_t student) {
    std::vector<CodeFile> files;
    try {
      files = load_submission(submissions_[student]);
      const Backend first = files.front().backend;
      std::erase_if(files, [&](const CodeFile& file) {
        return std::ranges::count(backends_, file.backend) == 0;
      });
      if (files.empty())
        throw InputError(fmt::format(
            "Its code is {}, which is not among the back ends being marked.", title_of(first)));
    } catch (const InputError& error) {
      set_mark(student, {.student = submissions_[student].student,
                         .status = Status::failed,
                         .reason = error.what()});
    }
    for (CodeFile& file : files) file.flags = marking_.flags;
    return files;
  }

  void set_mark(std::size_t student, Mark mark) {
    mark.page = MarksFolder::page_of(mark.student);
    mark.id = submissions_[student].id;
    mark.is_late = submissions_[student].is_late;
    marks_[student] = std::move(mark);
    if (has_started_ && listener_.on_mark) listener_.on_mark(student, marks_[student]);
  }

  void recall_marks() {
    baseline_ = folder_.baseline();
    if (baseline_ && settings_of(baseline_->plan) != settings_of(plan_on(baseline_->machine, {})))
      baseline_.reset();
    for (std::size_t student = 0; student < submissions_.size() && !cancel_.stop_requested();
         ++student) {
      marks_.push_back({submissions_[student].student});
      const std::vector<CodeFile> files = files_of(student);
      const std::optional<Report> kept =
          baseline_ && !files.empty() ? folder_.report_of(marks_.back().student) : std::nullopt;
      // The date is the baseline's, and so says which marking a report belongs to.
      if (kept && kept->plan.code == files && kept->date == baseline_->date &&
          settings_of(kept->plan) == settings_of(baseline_->plan) &&
          std::ranges::count(kept->results, Status::unavailable, &Result::status) == 0) {
        set_mark(student, mark_of(marks_.back().student, *kept));
      }
    }
    throw_if_cancelled(cancel_);
    has_started_ = true;
  }

  std::string run_batch(StudentBatch& batch) {
    Report begun;
    const auto planner = [&](const Machine& machine) {
      Plan plan = plan_on(machine, batch.code());
      // A far end runs only the files of the plan's back ends.
      plan.backends.clear();
      for (const Backend backend : all_backends) {
        if (is_serial(backend) || std::ranges::count(plan.code, backend, &CodeFile::backend) > 0)
          plan.backends.push_back(backend);
      }
      plan.checks = plan.backends.back() != Backend::serial;
      if (baseline_ && !batch.is_empty()) plan.levels = {code_level};
      require_memory(workload_of(plan, session_.catalog()), plan.sizes.front(), machine);
      begun = begin_report(workload_of(plan, session_.catalog()), plan, machine);
      return plan;
    };
    const auto on_machine = [&](const Machine& machine) {
      begun.machine = machine;
      if (baseline_) require_same_hardware(begun);
    };
    const auto on_result = [&](std::size_t, const Result& result) {
      if (result.job.code.empty()) {
        if (is_serial(result.job.backend)) keep_baseline(begun, result);
      } else if (const StudentBatch::Member* member = batch.take(result)) {
        keep(*member);
      }
    };
    try {
      return session_
          .run(planner, destination_, cancel_,
               {listener_.on_wait, on_machine, {nullptr, on_result}})
          .broken_off;
    } catch (const RemoteError& error) {
      if (!baseline_) throw;
      return error.what();
    }
  }

  void require_same_hardware(const Report& now) const {
    const auto hardware = [](Report report) {
      report.machine.host.clear();  // A cluster's nodes take turns.
      return hardware_label(report);
    };
    if (hardware(now) == hardware(*baseline_)) return;
    throw RemoteError(fmt::format(
        "The marks so far are from {}, and this is {}, so the times could not be compared. "
        "Go on there, or choose a new folder for the marks.",
        hardware(*baseline_), hardware(now)));
  }

  void keep_baseline(Report report, const Result& result) {
    if (result.status() == Status::cancelled) return;
    if (result.status() != Status::passed && result.status() != Status::stopped) {
      throw RemoteError("Nothing can be marked, since the baseline did not pass. " +
                        result.message);
    }
    report.plan.code.clear();
    report.plan.checks = false;
    report.plan.backends = {Backend::serial};
    report.plan.levels = {textbook_level};
    report.workload = workload_of(report.plan, session_.catalog());
    report.results = {result};
    earlier_ = folder_.set_aside();
    folder_.save_baseline(baseline_.emplace(std::move(report)));
  }

  void keep(const StudentBatch::Member& member) {
    if (!baseline_ || std::ranges::count(member.results, Status::cancelled, &Result::status) > 0)
      return;
    Report report = *baseline_;
    report.name = submissions_[member.student].student;
    report.workload.add_code_level();
    report.plan.code = member.files;
    report.plan.levels.emplace_back(code_level);
    report.results.insert(report.results.end(), member.results.begin(), member.results.end());
    folder_.save(report.name, report);
    set_mark(member.student, mark_of(report.name, report));
  }

  Session& session_;
  const Marking& marking_;
  const Destination& destination_;
  std::stop_token cancel_;
  const MarkingListener& listener_;
  std::vector<Backend> backends_;
  std::vector<Submission> submissions_;
  MarksFolder folder_;
  std::filesystem::path earlier_;
  std::optional<Report> baseline_;
  std::vector<Mark> marks_;
  bool has_started_ = false;
};

}  // namespace

std::filesystem::path usual_marks_folder(const std::filesystem::path& submissions) {
  return (std::filesystem::absolute(submissions) / "").lexically_normal().parent_path() += "-marks";
}

MarkingOutcome mark_class(Session& session, const Marking& marking, const Destination& destination,
                          const std::stop_token& cancel, const MarkingListener& listener) {
  const std::filesystem::path folder =
      marking.folder.empty() ? usual_marks_folder(marking.submissions) : marking.folder;
  const std::filesystem::path way =
      std::filesystem::weakly_canonical(std::filesystem::absolute(folder))
          .lexically_relative(
              std::filesystem::weakly_canonical(std::filesystem::absolute(marking.submissions)));
  if (!way.empty() && *way.begin() != "..")
    throw InputError("The marks cannot go inside the folder of submissions. Choose another.");

  ClassMarking run(session, marking, destination, cancel, listener, folder);
  const std::string broken_off = run.run();
  return {run.publish(), folder, broken_off, run.on_earlier_marks()};
}

}  // namespace speedlab
