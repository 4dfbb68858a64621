#include "compute/code/lab/lab_oracle.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/code/awkward_cases.hpp"
#include "compute/code/compare_outputs.hpp"
#include "compute/code/lab/reference_faults.hpp"
#include "compute/code/program_image.hpp"
#include "compute/formats/code_symbols.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_json.hpp"

namespace speedlab {
namespace {

Input largest_input_of(const Plan& plan, const Workload& workload) {
  const std::vector<Job> jobs = jobs_of(workload, plan);
  return std::ranges::max(jobs, {},
                          [&](const Job& job) {
                            return std::pair(workload.memory(job.input.size, job.input.options),
                                             job.input.size);
                          })
      .input;
}

std::string identity_of(const Lab& lab) {
  std::string identity = lab.json + whole_code(lab.reference) + lab.data.digest;
  if (lab.tests) identity += whole_code(*lab.tests);
  for (const auto& [path, text] : lab.texts) identity += path.starts_with("starter.") ? "" : text;
  return identity;
}

/// An empty entry, which says that a copy holds the inputs too.
constexpr std::uint64_t key_of_stored_inputs = 0;

[[noreturn]] void refuse_input() {
  throw NoStoredAnswer(
      "This copy of the lab has no answer for that input. It has those for the lab's own sizes and "
      "settings, and for its cases.");
}

}  // namespace

LabOracle::LabOracle(const Plan& plan, Compiler& compiler, const Sandbox& sandbox,
                     std::stop_token cancel)
    : tools_{compiler, sandbox, &oracle_, plan.time_limit, std::move(cancel)} {
  const Lab& lab = plan.lab.value();
  const LabDescription described = describe_lab(lab);
  workload_ = {described.workload};
  if (!lab.is_students_copy) workload_.set_code({{described.workload.variants.front()}});
  workload_.rules.fill = std::bind_front(&LabOracle::make_inputs, this);
  workload_.rules.make_judge = [this](const Problem& problem) -> Judge {
    return [this, &problem](const std::stop_token&) { return judge(problem); };
  };
  oracle_ = {.workload = &workload_,
             .solve = [this](const Slots& slots) { solve(slots, true); },
             .tolerance = described.tolerance,
             .smallest = described.smallest,
             .identity = identity_of(lab),
             .cpu_time =
                 [this] {
                   return (reference_ ? reference_->cpu_time() : Seconds{}) +
                          (judge_ ? judge_->cpu_time() : Seconds{});
                 },
             .cases = described.cases,
             .has_stored_answers = lab.is_students_copy};
  std::ranges::stable_partition(oracle_.cases, std::not_fn(&LabCase::is_hidden));

  const Program none;
  WorkerSetting setting{.sandbox = sandbox, .program = none, .cancel = tools_.cancel};
  setting.lab_data = &lab.data;
  const Input largest = largest_input_of(plan, workload_);
  setting.problem_bytes = workload_.memory(largest.size, largest.options);
  for (const LabCase& one : oracle_.cases) {
    const Input input = one.input_over(largest);
    setting.problem_bytes =
        std::max(setting.problem_bytes, workload_.memory(input.size, input.options));
  }
  // Its answer is needed even where it is too slow to be a bar.
  if (plan.time_limit > Seconds{}) setting.time_limit = std::max(6 * plan.time_limit, Seconds(60));

  if (lab.is_students_copy) {
    const auto answers = lab.data.files->find(lab_answers_name);
    store_.open(answers != lab.data.files->end() ? std::string_view(answers->second) : "");
  } else {
    reference_.emplace("reference.cpp", tools_.compile(lab.reference, Purpose::answering), setting);
  }
  if (lab.tests) add_tests(*lab.tests, setting);
  if (filler_ == nullptr && reference_ && has_fill(*reference_, "reference.cpp"))
    filler_ = &*reference_;
  // A struct is not changed item by item between timed calls, and stored answers allow no change.
  const auto is_struct = [](const Parameter& parameter) { return !parameter.fields.empty(); };
  if (filler_ != nullptr || lab.is_students_copy ||
      std::ranges::any_of(workload_.parameters, is_struct)) {
    oracle_.fill = std::bind_front(&LabOracle::fill, this);
  }
  if (reference_) try_out(plan);
}

void LabOracle::add_tests(const CodeFile& tests, const WorkerSetting& setting) {
  Symbols symbols;
  symbols.read(whole_code(tests));
  if (symbols.defines("judge")) {
    judge_.emplace(workload_, tests, tools_, setting);
    oracle_.judge = std::bind_front(&LabJudge::judge, &*judge_);
    workload_.answer_title = "Judge";
  }
  if (!symbols.defines("fill") || has_stored_inputs()) return;
  const Workload seen = as_tests_see(workload_, "speedlab_idle");
  CodeFile filling = tests;
  filling.source +=
      "\ntemplate <class... speedlab_types> void speedlab_idle(speedlab_types...) {}\n";
  tests_.emplace("tests.cpp",
                 tools_.compiler.compile(&seen, filling, Purpose::answering, tools_.cancel),
                 setting);
  if (has_fill(*tests_, "tests.cpp")) filler_ = &*tests_;
}

bool LabOracle::has_fill(LabProgram& code, const std::string& name) {
  const Call call(workload_, modest_input(oracle_, workload_.input_at(oracle_.smallest)),
                  std::nullopt);
  fill_randomly(call.slots(), 1, false, tools_.cancel);
  if (code.require(call.slots(), {worker::Task::fill}, "made no input").has_filled) return true;
  const auto is_fill = [](const std::string& symbol) { return symbol.starts_with("_Z4fill"); };
  if (name != "tests.cpp" &&
      std::ranges::none_of(ProgramImage(code.program().file).symbols(), is_fill))
    return false;
  Workload writable = as_tests_see(workload_, "fill");
  for (Parameter& parameter : writable.parameters) {
    if (parameter.is_buffer()) parameter.role = Role::inout;
  }
  throw InputError(fmt::format("The lab's {}: its fill cannot be called. Write: {}", name,
                               solve_declaration(writable, Backend::serial)));
}

bool LabOracle::has_stored_inputs() const {
  return store_.recall(key_of_stored_inputs, {}, &Slot::input);
}

void LabOracle::fill(const Slots& slots, std::uint32_t seed) {
  if (has_stored_inputs()) {
    if (!store_.recall(AnswerStore::key_of_seed(slots, seed), slots, &Slot::input)) refuse_input();
    return;
  }
  fill_randomly(slots, seed, false, tools_.cancel);  // For the inputs that a `fill` leaves alone.
  if (filler_ != nullptr)
    filler_->require(slots, {.task = worker::Task::fill, .seed = seed}, "made no input");
}

void LabOracle::try_out(const Plan& plan) {
  constexpr Index small = 33;
  const Input largest = largest_input_of(plan, workload_);
  const Index size = std::max(std::min(small, largest.size), oracle_.smallest);
  const Call trial(workload_, modest_input(oracle_, {size, largest.options}), std::nullopt);
  fill_case(oracle_, trial.slots(), 1, false, tools_.cancel);
  solve(trial.slots(), false);
  if (!judge_) {
    require_accuracy(plan.lab->reference, largest, tools_);
  } else if (const Judgement own = judge_->judge(trial.slots(), trial.slots()); !own.correct) {
    throw InputError("The lab's judge refuses the answer of its own reference. " + own.detail);
  }
}

void LabOracle::solve(const Slots& slots, bool is_worth_keeping) {
  const std::uint64_t key = AnswerStore::key_of_inputs(slots);
  if (store_.recall(key, slots, &Slot::output)) return;
  if (!reference_) refuse_input();
  const auto ask = [this](const Slots& own) {
    reference_->require(own, {}, "gave no answer to check against");
  };
  ask(slots);
  if (!judge_) require_every_cell_written(slots, ask);
  if (is_worth_keeping) store_.keep(key, slots, &Slot::output);
}

void LabOracle::make_inputs(const Problem& problem, const std::stop_token& cancel) const {
  // A problem has its `inout` filled where the output will be.
  Slots slots = slots_of(problem);
  for (Slot& slot : slots) {
    if (slot.parameter->role == Role::inout) slot.input = slot.output;
  }
  fill_case(oracle_, slots, seed_of_problems, false, cancel);
}

Judgement LabOracle::judge(const Problem& problem) {
  const Slots got = slots_of(problem);
  const Call wanted(got);
  // Without a `fill`, each timed round has an input that never comes again.
  solve(wanted.slots(), oracle_.fill != nullptr);
  if (judge_) return judge_->judge(got, wanted.slots());
  return compare_outputs(got, wanted.slots(), oracle_.tolerance,
                         workload_.size.shape == Shape::square ? problem.input().size : 0);
}

std::string LabOracle::answers_for(const std::vector<Case>& cases, bool with_inputs) {
  AnswerStore copy;
  if (with_inputs) copy.keep(key_of_stored_inputs, {}, &Slot::input);
  for (const Case& one : cases) {
    const Call call(workload_, one.input, std::nullopt);
    const Slots& slots = call.slots();
    fill_case(oracle_, slots, one.seed(), false, tools_.cancel);
    if (with_inputs) copy.keep(AnswerStore::key_of_seed(slots, one.seed()), slots, &Slot::input);
    solve(slots, false);
    copy.keep(AnswerStore::key_of_inputs(slots), slots, &Slot::output);
  }
  if (copy.has_overflowed()) {
    throw InputError(fmt::format("The answers would take over {} MiB. Choose smaller sizes.",
                                 AnswerStore::most_bytes >> 20));
  }
  return copy.file();
}

}  // namespace speedlab
