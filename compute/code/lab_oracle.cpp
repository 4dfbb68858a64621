#include "compute/code/lab_oracle.hpp"

#include <fmt/format.h>

#include "compute/base/errors.hpp"
#include "compute/code/compare_outputs.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// A call of std::fill is not the lab's.
bool defines_fill(const CodeFile& reference) {
  std::string code = without_comments(reference.source);
  std::erase_if(code,
                [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; });
  return code.find("voidfill(") != std::string::npos;
}

}  // namespace

LabOracle::LabOracle(const Plan& plan, Compiler& compiler, const Sandbox& sandbox,
                     std::stop_token cancel)
    : setting_{.sandbox = sandbox, .program = reference_, .cancel = std::move(cancel)} {
  const LabDescription lab = describe_lab(plan.lab.value());
  workload_ = {lab.workload};
  workload_.set_code({{lab.workload.variants.front()}});
  workload_.rules.fill = std::bind_front(&LabOracle::make_inputs, this);
  workload_.rules.make_judge = [this](const Problem& problem) -> Judge {
    return [this, &problem](const std::stop_token&) { return check(problem); };
  };
  oracle_ = {&workload_, [this](const Slots& slots) { ask_reference(slots, {}); }, nullptr,
             lab.tolerance, lab.smallest};

  const bool fills = defines_fill(plan.lab->reference);
  if (fills) {
    oracle_.fill = [this](const Slots& slots, std::uint32_t seed) {
      fill_randomly(slots, seed, false, setting_.cancel);  // For the inputs that it leaves alone.
      ask_reference(slots, {.task = worker::Task::fill, .seed = seed});
    };
  }
  reference_ =
      compiler.compile(&workload_, plan.lab->reference,
                       fills ? Purpose::timing_with_fill : Purpose::timing, setting_.cancel);
  if (reference_.file.empty()) throw InputError("The lab's reference.cpp: " + reference_.failure);
  setting_.problem_bytes = workload_.memory(std::ranges::max(plan.sizes));
  // Its answer is needed even where it is too slow to be a bar.
  if (plan.time_limit > Seconds{}) setting_.time_limit = std::max(6 * plan.time_limit, Seconds(60));
}

void LabOracle::ask_reference(const Slots& slots, const Round& round) {
  try {
    if (!worker_) worker_.emplace(setting_);
    worker_->load(slots);
    worker_->run(slots, round);
  } catch (const CaseFailure& fault) {
    worker_.reset();
    const std::string message =
        fmt::format("The lab's reference.cpp gave no answer to check against. {}", fault.what());
    if (fault.status == Status::unavailable) throw Unavailable(message);
    throw std::runtime_error(message);
  }
}

void LabOracle::make_inputs(const Problem& problem, const std::stop_token& cancel) const {
  constexpr std::uint32_t seed = 1;
  // A problem has its `inout` filled where the output will be.
  Slots slots = slots_of(problem);
  for (Slot& slot : slots) {
    if (slot.parameter->role == Role::inout) slot.input = slot.output;
  }
  if (oracle_.fill) {
    oracle_.fill(slots, seed);
  } else {
    fill_randomly(slots, seed, false, cancel);
  }
}

Judgement LabOracle::check(const Problem& problem) {
  const Slots got = slots_of(problem);
  const Call wanted(got);
  ask_reference(wanted.slots(), {});
  return compare_outputs(got, wanted.slots(), oracle_.tolerance,
                         workload_.size.shape == Shape::square ? problem.input().size : 0);
}

}  // namespace speedlab
