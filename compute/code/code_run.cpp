#include "compute/code/code_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include <future>
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/file_executor.hpp"
#include "compute/code/lab/lab_oracle.hpp"
#include "compute/code/one_call_check.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/workloads/sources.hpp"

namespace speedlab {

CodeRun::CodeRun(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
                 const Sandbox& sandbox, const std::stop_token& cancel)
    : plan_(plan),
      machine_(machine),
      compiler_(sandbox, machine, plan.gpu, usual_cache_folder(), plan.device),
      tools_{compiler_, sandbox, &oracle_, plan.time_limit, cancel} {
  oracle_ = built_in != nullptr ? oracle_of(*built_in)
                                : lab_.emplace(plan, compiler_, sandbox, cancel).oracle();
}

void CodeRun::prepare(const ActivityListener& on_activity, std::optional<Index> counted_size) {
  files_ = prepare_files(plan_, machine_, tools_, counted_size, on_activity);
}

Report CodeRun::run_prepared(const Plan& plan, const RunListener& listener) {
  return run_plan(*oracle_.workload, plan, machine_, tools_.cancel, listener,
                  std::bind_front(&CodeRun::make_executor, this));
}

const PreparedFile& CodeRun::file_of(const Job& job) const {
  return *std::ranges::find_if(files_,
                               [&](const PreparedFile& file) { return job.runs(*file.code); });
}

const PreparedFile& CodeRun::built_in_mpi_file(const Job& job) {
  if (const auto obstacle = obstacle_to(job.backend, plan_, machine_))
    throw Unavailable(machine_.mpi.advice.empty() ? *obstacle
                                                  : *obstacle + " " + machine_.mpi.advice);
  const WorkloadCode& workload = *oracle_.workload;
  for (const Parameter& parameter : workload.parameters) {
    if (!parameter.is_buffer() || parameter.amount.whole_at(job.input) <= INT_MAX) continue;
    throw Unavailable(fmt::format(
        "MPI counts items with an int, so this code takes arrays of at most {}. Choose a smaller "
        "size.",
        group_digits(Index{INT_MAX})));
  }
  auto& [code, prepared] = mpi_files_[job.level];
  if (prepared.program) return prepared;
  const VariantCode& variant = *workload.find_code(job.level, job.backend);
  code = make_code_file(variant_file_name(variant), std::string(variant.source->text), nullptr);
  // Integers wrap in all built-in plain files.
  prepared = {.code = &code, .program = tools_.compile(code, Purpose::timing_wrapped)};
  return prepared;
}

std::unique_ptr<Executor> CodeRun::make_executor(const RunSetting& setting, Result& result) {
  if (!result.job.code.empty()) return file_executor(setting, tools_, file_of(result.job), result);
  if (!lab_ && has_ranks(result.job.backend))
    return file_executor(setting, tools_, built_in_mpi_file(result.job), result);
  if (!lab_) return built_in_executor(setting, result);
  // As a bar, the reference is built and timed just as the files that race it.
  reference_.code = &plan_.lab->reference;
  if (!reference_.program) reference_.program = tools_.compile(*reference_.code, Purpose::timing);
  return file_executor(setting, tools_, reference_, result);
}

namespace {

CheckReport report_on(const CodeFile& file, const Inspection& inspection, const Evidence& evidence,
                      const std::optional<Program>& program, const CodeTools& tools) {
  using End = Inspection::End;
  const Verdict verdict = decide(evidence);
  CheckReport report{inspection, file.name, verdict.status};
  if (verdict.status == Status::failed || verdict.status == Status::stopped)
    report.unchecked.clear();
  if (inspection.end == End::not_compiled && !evidence.compile_error && evidence.failure)
    report.reason = evidence.failure->what();
  if (evidence.compile_error && program) {
    report = {{End::not_compiled, verdict.reason}, file.name, verdict.status};
    std::ranges::copy_if(program->diagnostics, std::back_inserter(report.errors),
                         [](const Diagnostic& one) { return one.severity == Severity::error; });
  }
  if (!evidence.failure || evidence.is_emulated) return report;

  const CaseFailure& failure = *evidence.failure;
  report.largest_size = 0;
  if (failure.kind == Failure::wrong_answer || failure.kind == Failure::crash) {
    const Finding finding = finding_of(failure, line_of_solution(file, tools));
    if (std::ranges::count(report.findings, finding.kind, &Finding::kind) == 0)
      report.findings.push_back(finding);
  } else {
    report.end = failure.kind == Failure::machine ? End::refused : End::endless;
    report.reason = failure.what();
  }
  return report;
}

CheckReport unavailable(const CodeFile& file, const std::string& reason) {
  return {{Inspection::End::refused, reason}, file.name, Status::unavailable};
}

/// One right call earns no verdict, since the others were not made.
CheckReport check_one_call(const WorkloadCode* built_in, const CheckRequest& request,
                           const Machine& machine, const Sandbox& sandbox,
                           const std::stop_token& cancel) {
  const OneCall& wanted = *request.only;
  Plan plan = plan_for_one_file(request.plan, request.file);
  // The workers get their memory by this size.
  plan.sizes = {std::max(plan.sizes.front(), wanted.size)};
  const CodeRun run(built_in, plan, machine, sandbox, cancel);
  OneCallOutcome outcome = make_one_call(wanted, plan, machine, run.tools());
  CheckReport report =
      report_on(request.file, outcome.inspection, outcome.evidence, outcome.program, run.tools());
  report.is_of_one_call = true;
  report.costs.clear();  // A small call's warps are not those of a large one.
  report.followed = std::move(outcome.followed);
  if (report.status == Status::passed || report.status == Status::checked) {
    report.status = Status::skipped;
    Unchecked left{{Check::answer}, "Only one call was made."};
    if (is_threaded(request.file.backend)) left.checks.insert(left.checks.begin(), Check::races);
    report.unchecked.push_back(left);
  }
  return report;
}

CheckReport check_program(const CheckRequest& request, const CodeTools& tools) {
  const CodeFile& file = request.file;
  if (!names_function(whole_code(file), "main"))
    return unavailable(
        file, "It has no main. To check its solve, name the workload or lab that it solves.");
  CheckScope scope{.invocation = request.invocation};
  if (request.plan.uses(Backend::mpi)) scope.ranks = request.plan.ranks.front();
  std::vector<std::string>& arguments = scope.invocation.arguments;
  if (request.size) arguments.insert(arguments.begin(), std::to_string(*request.size));
  std::future<std::optional<Program>> nvcc;
  if (on_device(file.backend))
    nvcc = std::async(std::launch::async, [&] { return compile_where_nvcc_is(file, tools); });
  Inspection all;
  for (const Checker checker : row_of(file.backend).checkers) {
    if (all.end == Inspection::End::complete) merge(all, inspect(checker, file, scope, tools));
  }
  const std::optional<Program> program = nvcc.valid() ? nvcc.get() : std::nullopt;
  Evidence evidence = evidence_before_running(file, program, all, true);
  if (evidence.failure && evidence.failure->kind == Failure::hang)
    evidence.failure->kind = Failure::time_limit;
  CheckReport report = report_on(file, all, evidence, program, tools);
  if (report.status == Status::unavailable && report.end == Inspection::End::refused)
    report.checks.clear();
  if (report.status == Status::checked && !on_device(file.backend)) report.status = Status::passed;
  return report;
}

}  // namespace

Plan plan_for_one_file(Plan plan, const CodeFile& file) {
  for (auto& [name, values] : plan.options) values.resize(1);
  plan.sizes.resize(1);
  plan.threads.resize(1);
  plan.blocks.resize(1);
  plan.ranks.resize(1);
  if (file.backend == Backend::opencl && !plan.uses(file.backend)) plan.needs_opencl_gpu = true;
  plan.backends = {file.backend};
  plan.levels = {code_level};
  plan.code = {file};
  plan.runs = 1;
  plan.trace = false;
  return plan;
}

Report run_plan_with_code(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
                          const Sandbox& sandbox, const std::stop_token& cancel,
                          const RunListener& listener) {
  const auto unrun = [&](Status status, const std::string& message) {
    Report report = begin_report(plan.lab ? describe_lab(*plan.lab).workload : Workload(*built_in),
                                 plan, machine);
    end_pending(report, status, message);
    for (std::size_t index = 0; listener.on_result && index < report.results.size(); ++index)
      listener.on_result(index, report.results[index]);
    return report;
  };
  try {
    return CodeRun(built_in, plan, machine, sandbox, cancel).run(listener);
  } catch (const Interrupted&) {
    return unrun(Status::cancelled, "Cancelled before it finished.");
  } catch (const Unavailable& obstacle) {
    return unrun(Status::unavailable, obstacle.what());
  }
}

CheckReport check_code(const WorkloadCode* built_in, const CheckRequest& request,
                       const Machine& machine, const Sandbox& sandbox,
                       const std::stop_token& cancel) {
  try {
    if (built_in == nullptr && !request.plan.lab) {
      if (request.only)
        throw InputError("Only a solve can be run at one size. This is a whole program.");
      Compiler compiler(sandbox, machine, 0, usual_cache_folder());
      return check_program(request, {compiler, sandbox, nullptr, request.plan.time_limit, cancel});
    }
    if (request.only) return check_one_call(built_in, request, machine, sandbox, cancel);
    const Plan plan = plan_for_one_file(request.plan, request.file);
    CodeRun run(built_in, plan, machine, sandbox, cancel);
    std::optional<Evidence> evidence;
    const Result result =
        run.run({.on_evidence = [&](const Evidence& all) { evidence = all; }}, request.size)
            .results.front();
    throw_if_cancelled(cancel);
    if (!evidence) return unavailable(request.file, result.message);
    const PreparedFile& file = run.file_of(result.job);
    CheckReport report = report_on(request.file, file.inspection_for(result.job), *evidence,
                                   file.program, run.tools());
    report.cases = result.cases;
    if (report.status == Status::wrong && evidence->is_emulated && evidence->failure &&
        evidence->first_fault() == nullptr) {
      report.findings.push_back(
          finding_of(*evidence->failure, line_of_solution(request.file, run.tools())));
    }
    if (!report.call && evidence->failure) {
      report.call = result.failing_call;
      if (!result.output.empty()) report.output = result.output;
    }
    if (report.end != Inspection::End::not_compiled && !report.checks.empty())
      report.checks.emplace_back("wrong answers");
    const bool is_all_checked = report.status == Status::checked && report.unchecked.empty();
    const bool is_idle = report.status == Status::checked &&
                         request.file.backend == Backend::cuda && report.coverage.launches == 0;
    if (is_idle) report.remarks.emplace_back("It launched no kernel.");
    if (report.status == Status::passed || is_all_checked) report.full_size = result.job.input.size;
    return report;
  } catch (const Unavailable& obstacle) {
    return unavailable(request.file, obstacle.what());
  }
}

}  // namespace speedlab
