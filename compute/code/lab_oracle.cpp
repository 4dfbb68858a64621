#include "compute/code/lab_oracle.hpp"

#include <fmt/format.h>

#include "compute/base/errors.hpp"
#include "compute/code/compare_outputs.hpp"
#include "compute/code/program_image.hpp"
#include "compute/code/reference_faults.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {

LabOracle::LabOracle(const Plan& plan, Compiler& compiler, const Sandbox& sandbox,
                     std::stop_token cancel)
    : setting_{.sandbox = sandbox, .program = reference_, .cancel = std::move(cancel)} {
  const LabDescription lab = describe_lab(plan.lab.value());
  workload_ = {lab.workload};
  workload_.set_code({{lab.workload.variants.front()}});
  workload_.rules.fill = std::bind_front(&LabOracle::make_inputs, this);
  workload_.rules.make_judge = [this](const Problem& problem) -> Judge {
    return [this, &problem](const std::stop_token&) { return judge(problem); };
  };
  const CodeFile& code = plan.lab->reference;
  oracle_ = {&workload_,
             std::bind_front(&LabOracle::solve, this),
             nullptr,
             lab.tolerance,
             lab.smallest,
             plan.lab->json + whole_code(code),
             [this] { return worker_ ? worker_->cpu_time() : Seconds{}; }};
  reference_ = compiler.compile(&workload_, code, Purpose::answering, setting_.cancel);
  if (reference_.file.empty()) throw InputError("The lab's reference.cpp: " + reference_.failure);

  const Index largest = std::ranges::max(plan.sizes);
  setting_.problem_bytes = workload_.memory(largest);
  // Its answer is needed even where it is too slow to be a bar.
  if (plan.time_limit > Seconds{}) setting_.time_limit = std::max(6 * plan.time_limit, Seconds(60));
  if (has_fill()) {
    oracle_.fill = [this](const Slots& slots, std::uint32_t seed) {
      fill_randomly(slots, seed, false, setting_.cancel);  // For the inputs that it leaves alone.
      ask_reference(slots, {.task = worker::Task::fill, .seed = seed});
    };
  }
  constexpr Index small = 33;
  const Call trial(workload_, {std::max(std::min(small, largest), lab.smallest), {}}, std::nullopt);
  fill_case(oracle_, trial.slots(), 1, false, setting_.cancel);
  solve(trial.slots());
  require_accuracy(code, largest, {compiler, sandbox, &oracle_, plan.time_limit, setting_.cancel});
}

bool LabOracle::has_fill() {
  const Call call(workload_, {oracle_.smallest, {}}, std::nullopt);
  fill_randomly(call.slots(), 1, false, setting_.cancel);
  if (ask_reference(call.slots(), {worker::Task::fill}).has_filled) return true;
  const auto is_fill = [](const std::string& symbol) { return symbol.starts_with("_Z4fill"); };
  if (std::ranges::none_of(ProgramImage(reference_.file).symbols(), is_fill)) return false;
  throw InputError(
      fmt::format("The lab's reference.cpp: its fill cannot be called. Give it the parameters of "
                  "solve, without "
                  "const: ({}).",
                  parameter_list(workload_)));
}

RoundOutcome LabOracle::ask_reference(const Slots& slots, const Round& round) {
  const std::scoped_lock lock(mutex_);
  try {
    if (!worker_) worker_.emplace(setting_);
    worker_->load(slots);
    return worker_->run(slots, round);
  } catch (const CaseFailure& failure) {
    worker_.reset();
    const std::string message =
        fmt::format("The lab's reference.cpp gave no answer to check against. {}", failure.what());
    if (failure.kind == Failure::machine) throw Unavailable(message);
    throw InputError(message);
  }
}

void LabOracle::end_worker() { worker_.reset(); }

void LabOracle::solve(const Slots& slots) {
  const auto ask = [this](const Slots& own) { ask_reference(own, {}); };
  ask(slots);
  require_every_cell_written(slots, ask);
}

void LabOracle::make_inputs(const Problem& problem, const std::stop_token& cancel) const {
  constexpr std::uint32_t seed = 1;
  // A problem has its `inout` filled where the output will be.
  Slots slots = slots_of(problem);
  for (Slot& slot : slots) {
    if (slot.parameter->role == Role::inout) slot.input = slot.output;
  }
  fill_case(oracle_, slots, seed, false, cancel);
}

Judgement LabOracle::judge(const Problem& problem) {
  const Slots got = slots_of(problem);
  const Call wanted(got);
  solve(wanted.slots());
  return compare_outputs(got, wanted.slots(), oracle_.tolerance,
                         workload_.size.shape == Shape::square ? problem.input().size : 0);
}

}  // namespace speedlab
