#include "compute/measure/runner.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <new>
#include <utility>

#include <set>
#include "compute/analysis/labels.hpp"
#include "compute/backends/opencl/link.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/measure/job_run.hpp"

namespace speedlab {
namespace {

bool has_answered(const Result& result) {
  return result.status() == Status::passed || result.status() == Status::wrong ||
         result.status() == Status::lucky;
}

class PlanRun {
 public:
  PlanRun(const RunSetting& setting, const ExecutorMaker& make_executor,
          const RunListener& listener)
      : setting_(setting),
        make_executor_(make_executor),
        listener_(listener),
        rules_(setting.workload.rules) {
    if (setting.plan.image) rules_.fill = std::bind_front(fill_with_image, *setting.plan.image);
  }

  /// Throws only Interrupted.
  Result run(int index, const Job& job) {
    Result result = Result::pending(job);
    const auto end_as = [&](Status status, std::string message) {
      result.end_as(status);
      result.message = std::move(message);
    };
    // An error in this process is never the fault of a file, which runs in another.
    const Status ours = job.code.empty() ? Status::failed : Status::unavailable;
    try {
      if (const auto smaller = stopped_size(job); smaller && *smaller < job.input.size) {
        end_as(Status::skipped, "Skipped, since a smaller size already passed the time limit.");
      } else {
        measure(index, result);
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const Unavailable& obstacle) {
      end_as(Status::unavailable, obstacle.what());
    } catch (const GpuLost& error) {
      end_as(Status::failed, error.what());
      result.gpu_lost = true;
    } catch (const std::bad_alloc&) {
      end_as(ours, "The computer ran out of memory. Choose a smaller size.");
    } catch (const std::exception& error) {
      end_as(ours, error.what());
    }
    if (result.status() == Status::stopped) stopped_sizes_[at_any_size(job)] = job.input.size;
    if (!has_answered(result)) {
      result.answer.clear();
      result.forget_data();
    }
    constexpr int most_pictured = 8;  // Pictures take up to a megabyte of a report.
    if (!result.pictures.empty() && ++pictured_ > most_pictured) result.pictures.clear();
    return result;
  }

 private:
  static Job at_any_size(Job job) {
    job.input.size = 0;
    return job;
  }

  [[nodiscard]] std::optional<Index> stopped_size(const Job& job) const {
    const auto found = stopped_sizes_.find(at_any_size(job));
    return found == stopped_sizes_.end() ? std::nullopt : std::optional(found->second);
  }

  void keep_excerpts(Result& result) {
    constexpr int most_excerpted = 200;  // Keeps the report of a long sweep small.
    if (excerpted_ >= most_excerpted) return;
    if (result.status() != Status::wrong && std::exchange(input_is_excerpted_, true)) return;
    result.excerpts = problem_->excerpts();
    result.pictures = problem_->pictures();
    ++excerpted_;
  }

  /// A long sweep would repeat a file's messages and prints until its report could not be opened.
  void drop_repeats(Result& result) {
    constexpr int most_outputs = 3;
    const auto [place, is_first] = said_.try_emplace({result.job.code, result.job.submission});
    Said& said = place->second;
    std::erase_if(result.diagnostics, [&](const Diagnostic& one) {
      return one.severity == Severity::warning && std::ranges::count(said.diagnostics, one) > 0;
    });
    if (is_first) said.diagnostics = result.diagnostics;
    if (!is_first && (result.status() == Status::passed || ++said.outputs > most_outputs)) {
      result.output.clear();
      result.failing_call.reset();
    }
    if (setting_.plan.lab || (!is_first && result.status() != Status::wrong)) result.forget_data();
  }

  Problem& problem_for(int index, const Result& result) {
    const Job& job = result.job;
    const WorkloadCode& workload = setting_.workload;
    const std::string size = size_label(workload, job.input.size);
    if (!problem_ || input_ != job.input) {
      setting_.watchdog.announce(index, "Making the input, " + size);
      problem_.reset();  // Never hold two inputs at once.
      require_memory(workload, job.input.size, setting_.machine, job.input.options);
      problem_ = std::make_unique<Problem>(workload, rules_, job.input, setting_.cancel);
      input_ = job.input;
      input_is_excerpted_ = false;
    }
    const std::string level = job.code.empty() ? level_title(workload, job.level) + " " : "";
    setting_.watchdog.announce(index, fmt::format("{}{} ({})", level, runs_on_label(result), size));
    return *problem_;
  }

  void measure(int index, Result& result) {
    const std::unique_ptr<Executor> executor = make_executor_(setting_, result);
    const auto problem = [&]() -> Problem& {
      Problem& made = problem_for(index, result);
      if (!executor->keeps_problem()) input_ = {};  // The next job gets it anew.
      return made;
    };
    Evidence evidence = gather_evidence(setting_, *executor, problem, result);
    if (listener_.on_evidence) listener_.on_evidence(evidence);
    record_verdict(std::move(evidence), result);
    if (const std::string remark = executor->first_remark(); remarks_.insert(remark).second)
      add_sentence(result.message, remark);
    if (!executor->keeps_problem()) {
      drop_repeats(result);
    } else if (has_answered(result)) {
      keep_excerpts(result);
    }
  }

  struct Said {
    std::vector<Diagnostic> diagnostics;
    int outputs = 0;
  };

  const RunSetting& setting_;
  const ExecutorMaker& make_executor_;
  const RunListener& listener_;
  ProblemRules rules_;
  Input input_;
  std::unique_ptr<Problem> problem_;
  std::map<Job, Index> stopped_sizes_;
  std::map<std::pair<std::string, int>, Said> said_;
  std::set<std::string> remarks_;
  bool input_is_excerpted_ = false;
  int excerpted_ = 0;
  int pictured_ = 0;
};

}  // namespace

Report begin_report(const Workload& workload, const Plan& plan, const Machine& machine) {
  Report report{fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))), machine, plan, {}};
  report.workload = workload;
  if (!plan.code.empty()) report.workload.add_code_level();
  for (const Job& job : jobs_of(workload, plan)) report.results.push_back(Result::pending(job));
  return report;
}

void end_pending(Report& report, Status status, const std::string& message) {
  for (Result& result : report.results) {
    if (result.status() != Status::pending) continue;
    result.end_as(status);
    result.message = message;
  }
}

Report run_plan(const WorkloadCode& workload, const Plan& plan, const Machine& machine,
                const std::stop_token& cancel, const RunListener& listener,
                const ExecutorMaker& make_executor) {
  Report report = begin_report(workload, plan, machine);
  Watchdog watchdog(static_cast<int>(report.results.size()), listener.on_activity);
  OpenClLink opencl;
  const RunSetting setting{workload, plan, machine, cancel, watchdog, opencl};
  try {
    PlanRun run(setting, make_executor, listener);
    for (std::size_t index = 0; index < report.results.size(); ++index) {
      throw_if_cancelled(cancel);
      Result& result = report.results[index];
      result = run.run(static_cast<int>(index), result.job);
      if (listener.on_result) listener.on_result(index, result);
    }
  } catch (const Interrupted&) {
    cancel_pending(report);
  }
  return report;
}

}  // namespace speedlab
