#include "compute/code/cases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compute/backends/solve_arguments.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_grids.hpp"
#include "compute/code/compare_outputs.hpp"

namespace speedlab {
namespace {

/// "rows = 3, columns = 7", with the settings that are not at their defaults.
std::string label_of_named_sizes(const Workload& workload, const Input& input) {
  std::string label = fmt::format("{} = {}", workload.size.name, group_digits(input.size));
  for (const OptionSpec& option : workload.options) {
    const std::string& value = input.options.at(option.id);
    if (option.kind == OptionSpec::Kind::size || value != option.initial)
      label += fmt::format(", {} = {}", option.id, group_digits(value));
  }
  return label;
}

/// "size 33 (rows = 3, n = 33)".
std::string case_label(const Workload& workload, const Case& one, const Slots& slots) {
  if (workload.size.largest == 1)
    return one.name.empty() ? "a random input" : fmt::format("the case “{}”", one.name);
  if (!one.name.empty())
    return fmt::format("the case “{}” ({})", one.name, label_of_named_sizes(workload, one.input));
  if (workload.has_more_sizes()) return label_of_named_sizes(workload, one.input);
  std::vector<std::string> values;
  bool says_more = one.units.has_value();
  for (const Slot& slot : slots) {
    const Parameter& parameter = *slot.parameter;
    if (parameter.is_buffer() || parameter.is_private || parameter.amount.names().empty() ||
        parameter.type.kind == NumberType::Kind::floating) {
      if (parameter.cut != Cut::first) continue;
    }
    says_more = says_more || slot.value.integer != one.input.size ||
                one.input.options.contains(parameter.name);
    values.push_back(fmt::format("{} = {}", parameter.name, group_digits(slot.value.integer)));
  }
  return fmt::format("{}{}{}", size_call_label(one.input.size),
                     says_more ? fmt::format(" ({})", fmt::join(values, ", ")) : "",
                     one.wide ? ", on values that use all their bits" : "");
}

/// What `check --only` takes for this case. Only a search finds one with special values again.
std::string case_choice(const WorkloadCode& workload, const Case& one) {
  if (one.wide || one.is_fixed || one.make_judge || workload.vary_options || !one.values.empty())
    return "wrong";
  if (!one.units) return std::to_string(one.input.size);
  return has_own_rows(workload) ? fmt::format("{}x{}", one.units->size(), one.input.size) : "wrong";
}

CaseFailure failure_at(const CaseFailure& fault, const ShownCall& call) {
  CaseFailure placed = fault.reworded(fmt::format("At {}: {}", call.label, fault.what()));
  placed.call = call;
  // A time at another size says nothing about the one that was asked for.
  if (placed.kind == Failure::time_limit) placed.kind = Failure::hang;
  return placed;
}

Judgement judgement_on(const Oracle& oracle, const Case& one, const Slots& slots,
                       const Slots& wanted, const std::stop_token& cancel) {
  const WorkloadCode& workload = *oracle.workload;
  if (const JudgeMaker& make_judge = one.make_judge ? one.make_judge : workload.make_call_judge) {
    Solved solved;
    for (const Slot& slot : slots) {
      solved.given.push_back({slot.input.data(), slot.value.integer, slot.value.real});
      if (slot.parameter->is_output()) solved.results.push_back(slot.output.data());
    }
    return make_judge(solved)(cancel);
  }
  if (oracle.judge) return oracle.judge(slots, wanted);
  Index columns = 0;
  for (const Slot& slot : slots) {
    if (columns == 0 && slot.parameter->is_result())
      columns = row_length_of(workload, slot, one.input.size);
  }
  return compare_outputs(slots, wanted, oracle.tolerance, columns);
}

/// Many kernels take the row from dimension 0, which only an oblong matrix shows up.
const char* on_launch(const WorkerLink& worker, const WorkloadCode& workload, const Case& one) {
  const bool is_oblong = one.units && workload.size.shape == Shape::square && !workload.transposes;
  return worker.setting().program.is_opencl() && is_oblong
             ? " In the launch, get_global_id(0) counts the columns, and get_global_id(1) the rows."
             : "";
}

CaseFailure as_smallest(const CaseFailure& fault) {
  return fault.reworded(fmt::format("{} That is the smallest size found to fail.", fault.what()));
}

}  // namespace

std::optional<CaseFailure> CaseRunner::failure_of(WorkerLink& worker, const Case& one,
                                                  ShownCall* if_right) {
  latest_ = one;
  const WorkloadCode& workload = *oracle_.workload;
  const Call call(workload, one.input, one.units, one.values);
  const Call wanted(call.slots());
  // A lab's copy may lack the answer to a checker's own case, which then only runs, or even its
  // input.
  bool has_input = false;
  bool has_answer = false;
  try {
    fill_case(oracle_, call.slots(), one.seed(), one.wide, cancel_);
    has_input = true;
    if (!workload.make_call_judge) oracle_.solve(wanted.slots());
    has_answer = true;
  } catch (const NoStoredAnswer&) {
    if (!one.name.empty()) throw;
  }
  if (!has_input) return std::nullopt;
  ShownCall shown{case_label(workload, one, call.slots()), case_choice(workload, one)};
  try {
    worker.name_call(shown.label);
    worker.load(call.slots());
    const Round once{one.is_counted ? worker::Task::solve_in_parts : worker::Task::solve};
    has_seen_team_ = worker.run(call.slots(), once).threads > 1;
  } catch (const CaseFailure& fault) {
    failed_ = one;
    throw failure_at(fault, shown);
  }
  if (!has_answer) return std::nullopt;
  const Judgement judgement = judgement_on(oracle_, one, call.slots(), wanted.slots(), cancel_);
  shown.is_right = judgement.correct;
  if (!judgement.correct || if_right != nullptr) {
    if (workload.make_call_judge) oracle_.solve(wanted.slots());
    add_grids(oracle_, call.slots(), wanted.slots(), one.input.size, judgement, shown);
  }
  if (!judgement.correct) {
    failed_ = one;
    return failure_at({Failure::wrong_answer, judgement.detail + on_launch(worker, workload, one)},
                      shown);
  }
  if (if_right != nullptr) *if_right = std::move(shown);
  if (!one.units && !one.wide && !one.is_fixed)
    largest_passed_ = std::max(largest_passed_, one.input.size);
  return std::nullopt;
}

ShownCall CaseRunner::show(WorkerLink& worker, const Case& one) {
  ShownCall right;
  if (const std::optional<CaseFailure> fault = failure_of(worker, one, &right))
    throw CaseFailure(*fault);
  if (!right.is_right)
    throw InputError("This copy of the lab has no answer for that size. Choose a smaller one.");
  return right;
}

Case CaseRunner::counted(const Input& input) const {
  return {.input = modest_input(oracle_, input_of_size(*oracle_.workload, input, input.size)),
          .is_counted = true};
}

CaseFailure CaseRunner::narrowed(WorkerLink& worker, Case failing, CaseFailure fault) {
  if (oracle_.has_stored_answers) return fault;
  const auto deadline = Clock::now() + std::chrono::seconds(1);
  largest_passed_ = std::max(largest_passed_, oracle_.smallest - 1);
  while (failing.input.size - largest_passed_ > 1 && Clock::now() < deadline) {
    const Case middle{input_of_size(*oracle_.workload, failing.input,
                                    (largest_passed_ + failing.input.size) / 2)};
    if (const std::optional<CaseFailure> smaller = failure_of(worker, middle)) {
      failing = middle;
      fault = *smaller;
    }
  }
  return as_smallest(fault);
}

void CaseRunner::require_all(WorkerLink& worker, const std::vector<Case>& cases) {
  constexpr Index largest_whole = 257;  // Larger cases are of a part, because the whole is slow.
  for (const Case& one : cases) {
    const std::optional<CaseFailure> fault = failure_of(worker, one);
    if (!fault) continue;
    if (one.wide || one.is_counted || one.is_fixed || one.make_judge) throw CaseFailure(*fault);
    if (!one.units) throw narrowed(worker, one, *fault);
    // The size may be what is wrong, and not the shape.
    const Case whole{one.input};
    const bool is_new = whole.input.size > largest_passed_ && whole.input.size <= largest_whole;
    if (const auto plain = is_new ? failure_of(worker, whole) : std::nullopt)
      throw narrowed(worker, whole, *plain);
    throw CaseFailure(*fault);
  }
}

std::optional<CaseFailure> CaseRunner::smaller_failure(WorkerLink& worker, const Input& input) {
  if (oracle_.has_stored_answers || oracle_.workload->size.is_exponent) return std::nullopt;
  // The reference cannot be interrupted, and the next size may take eight times as long.
  constexpr std::chrono::milliseconds longest_step{150};
  for (Index size = std::max(2 * largest_passed_ + 1, oracle_.smallest); size < input.size;
       size = 2 * size + 1) {
    const auto start = Clock::now();
    const Case one{input_of_size(*oracle_.workload, input, size)};
    if (const std::optional<CaseFailure> fault = failure_of(worker, one))
      return narrowed(worker, one, *fault);
    if (Clock::now() - start > longest_step) break;
  }
  return std::nullopt;
}

}  // namespace speedlab
