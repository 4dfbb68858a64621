#include "compute/diagnosis/diagnose.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/speedup.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/code_run.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/diagnosis/cpu_diagnosis.hpp"
#include "compute/diagnosis/cures.hpp"
#include "compute/diagnosis/gpu_diagnosis.hpp"
#include "compute/diagnosis/limit_cause.hpp"
#include "compute/diagnosis/rank_diagnosis.hpp"

namespace speedlab {
namespace {

/// A longer call is stopped, and the file is then explained without a time.
constexpr Seconds longest_explained_call{1.5};
/// Beyond this, the answer of CUDA code on the CPU is checked only at small sizes.
constexpr Seconds longest_emulated_call{2.5};
constexpr std::size_t most_causes = 4;

Plan timing_plan(Plan plan) {
  plan.runs.reset();
  if (plan.uses(Backend::mpi)) plan.trace = true;
  if (plan.time_limit == Seconds{} || plan.time_limit > longest_explained_call)
    plan.time_limit = longest_explained_call;
  return plan;
}

std::string verdict_of(const Result& result) {
  if (result.status() == Status::passed) return "";
  if (result.status() != Status::stopped) return result.message;
  return "One call takes too long to be timed for an explanation, so its answer is known to be "
         "right "
         "only at small sizes.";
}

std::string setting_of(const Report& report, const Result& result) {
  std::string setting = problem_title(report.workload, result.job.input.size);
  if (result.job.ranks) setting += ", " + count_of(*result.job.ranks, "rank");
  if (result.job.threads) setting += ", " + count_of(*result.job.threads, "thread");
  if (result.measurement()) setting += ": " + format_duration(median_time(result));
  if (!result.unchecked.empty()) setting += fmt::format(" ({})", unchecked_label(result));
  return setting + ".";
}

void put_worst_first(const Subject& subject, Diagnosis& diagnosis) {
  std::vector<Bottleneck>& causes = diagnosis.causes;
  std::ranges::stable_sort(causes, std::greater(), &Bottleneck::weight);
  if (causes.size() > most_causes) causes.resize(most_causes);
  for (Bottleneck& cause : causes) {
    if (cause.kind == BottleneckKind::communication) continue;  // Its cure depends on the messages.
    cause.cure = cure_for(cause.kind, subject.report.workload.id, subject.result.job.backend);
  }
}

}  // namespace

Diagnosis diagnose(const WorkloadCode* built_in, const ExplainRequest& request,
                   const Machine& machine, const Sandbox& sandbox, const std::stop_token& cancel,
                   const DiagnosisListener& listener) {
  const DiagnosisListener tell = listener ? listener : [](const std::string&, double) {};
  Diagnosis diagnosis{request.file.name, Status::unavailable};
  const Plan plan = plan_for_one_file(request.plan, request.file);
  try {
    CodeRun run(built_in, plan, machine, sandbox, cancel);
    tell("Checking " + request.file.name, 0.1);
    run.limit_full_size(longest_emulated_call);
    run.prepare(nullptr, std::nullopt);
    // Without a GPU, CUDA code gets no time.
    tell((on_device(request.file.backend) ? "Running " : "Timing ") + request.file.name, 0.4);
    const Report report = run.run_prepared(timing_plan(plan), {});
    throw_if_cancelled(cancel);
    const Result& result = report.results.front();
    diagnosis.status = result.status();
    diagnosis.verdict = verdict_of(result);
    if (!diagnosis.is_measured()) {
      diagnosis.flag = missing_flag(result.diagnostics);
      return diagnosis;
    }
    diagnosis.setting = setting_of(report, result);
    const Subject subject{run.tools(), run.file_of(result.job), report, result, tell};
    if (has_ranks(request.file.backend)) {
      diagnose_on_ranks(report, result, diagnosis);
    } else {
      (on_device(request.file.backend) ? diagnose_on_gpu : diagnose_on_cpu)(subject, diagnosis);
    }
    weigh_against_limit(subject, diagnosis);
    std::ranges::move(warnings_of(report), std::back_inserter(diagnosis.remarks));
    put_worst_first(subject, diagnosis);
  } catch (const Unavailable& obstacle) {
    diagnosis = {request.file.name, Status::unavailable, obstacle.what()};
  }
  return diagnosis;
}

}  // namespace speedlab
