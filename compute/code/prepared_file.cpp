#include "compute/code/prepared_file.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "compute/base/errors.hpp"
#include "compute/code/opencl/kernel_program.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

class FilePreparation {
 public:
  FilePreparation(std::vector<PreparedFile> files, const Plan& plan, const Machine& machine,
                  const CodeTools& tools, std::optional<Index> counted_size)
      : machine_(machine), tools_(tools), files_(std::move(files)) {
    const std::vector<Job> jobs = jobs_of(*tools.oracle->workload, plan);
    job_count_ = static_cast<int>(jobs.size());
    for (PreparedFile& file : files_) {
      steps_.push_back({&file});
      for (const Job& job : jobs) {
        if (job.runs(*file.code)) add_checks(file, job, plan, counted_size);
      }
    }
    // A later step is left out if an earlier one has already shown it to be in vain.
    std::ranges::stable_sort(steps_, {}, &Step::checker);
  }

  std::vector<PreparedFile> run(const ActivityListener& on_activity) {
    constexpr Index memory_each = Index{1} << 30;
    const Index count = std::min({Index{machine_.cpu.allowed_cores}, Index{std::ssize(steps_)},
                                  free_memory().bytes / memory_each});
    {
      std::vector<std::jthread> others;
      for (Index started = 1; started < count; ++started)
        others.emplace_back([&] { work(on_activity); });
      work(on_activity);
    }
    throw_if_cancelled(tools_.cancel);
    for (const Step& step : steps_) {
      if (step.inspection) merge(step.file->inspections.at(step.scope), *step.inspection);
    }
    return std::move(files_);
  }

 private:
  struct Step {
    PreparedFile* file;
    std::optional<Checker> checker{};  ///< Empty for the compile for timing.
    CheckScope scope{};
    std::optional<Inspection> inspection{};
  };

  void add_checks(PreparedFile& file, const Job& job, const Plan& plan,
                  std::optional<Index> counted_size) {
    // Only the emulator's findings depend on the size, by the launches that it must allow.
    const bool is_device = on_device(job.backend);
    const CheckScope scope{job.input.options, job.block.value_or(Block{}),
                           is_device ? job.input.size : std::ranges::max(plan.sizes),
                           is_device ? counted_size : std::nullopt, file.is_emulated};
    file.scopes[job] = scope;
    if (!file.inspections.try_emplace(scope).second) return;
    for (const Checker checker : row_of(job.backend).checkers)
      steps_.push_back({&file, checker, scope});
  }

  void work(const ActivityListener& on_activity) {
    for (std::size_t index = next_++; index < steps_.size() && !tools_.cancel.stop_requested();
         index = next_++) {
      Step& step = steps_[index];
      if (is_in_vain(step)) continue;
      if (on_activity) {
        const std::scoped_lock lock(mutex_);
        on_activity({0, job_count_,
                     (step.checker ? "Checking " : "Compiling ") + step.file->code->name, 0});
      }
      try {
        take(step);
      } catch (const std::exception& error) {
        const std::scoped_lock lock(mutex_);
        if (!step.checker && dynamic_cast<const DriverTrouble*>(&error) != nullptr)
          step.file->driver_trouble = error.what();
        step.file->trouble = std::current_exception();
      }
    }
  }

  bool is_in_vain(const Step& step) {
    const std::scoped_lock lock(mutex_);
    return step.file->trouble || (step.file->program && step.file->program->file.empty());
  }

  void take(Step& step) {
    PreparedFile& file = *step.file;
    if (step.checker) {
      step.inspection = inspect(*step.checker, *file.code, step.scope, tools_);
      return;
    }
    std::optional<Program> program = file.is_emulated ? compile_where_nvcc_is(*file.code, tools_)
                                                      : tools_.compile(*file.code, Purpose::timing);
    const std::scoped_lock lock(mutex_);
    file.program = std::move(program);
  }

  const Machine& machine_;
  const CodeTools& tools_;
  std::vector<PreparedFile> files_;
  std::vector<Step> steps_;
  int job_count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::mutex mutex_;
};

}  // namespace

Evidence evidence_before_running(const CodeFile& file, const std::optional<Program>& program,
                                 const Inspection& inspection, bool is_only_run) {
  using End = Inspection::End;
  Evidence evidence{.on_device = on_device(file.backend), .is_emulated = is_only_run};
  if (program && program->file.empty()) {
    evidence.compile_error = program->failure;
    return evidence;
  }
  evidence.findings = inspection.findings;
  evidence.unchecked = inspection.unchecked;
  if (!is_only_run || inspection.end == End::complete) return evidence;
  if (inspection.end == End::not_compiled && !program) {
    evidence.compile_error = inspection.reason;
  } else if (inspection.end == End::not_compiled) {
    evidence.failure.emplace(
        Failure::machine, "nvcc takes it, but the checker's Clang does not. " + inspection.reason);
  } else {
    evidence.failure.emplace(inspection.end == End::endless ? Failure::hang : Failure::machine,
                             inspection.reason);
  }
  return evidence;
}

const Inspection& PreparedFile::inspection_for(const Job& job) const {
  static const Inspection none;
  const auto scope = scopes.find(job);
  return scope == scopes.end() ? none : inspections.at(scope->second);
}

Evidence PreparedFile::evidence_for(const Job& job) const {
  if (trouble && !(program && program->file.empty())) std::rethrow_exception(trouble);
  return evidence_before_running(*code, program, inspection_for(job), is_emulated);
}

std::vector<PreparedFile> prepare_files(const Plan& plan, const Machine& machine,
                                        const CodeTools& tools, std::optional<Index> counted_size,
                                        const ActivityListener& on_activity) {
  const auto prepared = [&](std::vector<PreparedFile> files) {
    return FilePreparation(std::move(files), plan, machine, tools, counted_size).run(on_activity);
  };
  std::vector<PreparedFile> files;
  files.reserve(plan.code.size());
  for (const CodeFile& code : plan.code) {
    files.push_back(
        {&code, on_device(code.backend) && obstacle_to(code.backend, plan, machine).has_value()});
  }
  files = prepared(std::move(files));

  // A driver that fails must not leave a student worse off than having none.
  for (PreparedFile& file : files) {
    if (file.driver_trouble.empty()) continue;
    file =
        prepared({{.code = file.code, .is_emulated = true, .driver_trouble = file.driver_trouble}})
            .front();
    for (auto& [scope, inspection] : file.inspections) {
      inspection.remarks.push_back(file.driver_trouble);
      if (inspection.end == Inspection::End::refused)
        add_sentence(inspection.reason, file.driver_trouble);
    }
  }
  return files;
}

}  // namespace speedlab
