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

bool is_cut_as(const Workload& workload, Cut cut) {
  return std::ranges::count(workload.parameters, cut, &Parameter::cut) > 0;
}

/// With options that give the code something to find.
Input input_of_size(const WorkloadCode& workload, Input input, Index size) {
  input.size = size;
  std::mt19937_64 random(static_cast<std::uint64_t>(size));
  return workload.vary_options ? workload.vary_options(input, random) : input;
}

std::set<Index> awkward_sizes(const Workload& workload, Index timed, const Block& block) {
  std::set<Index> sizes;
  for (Index size = 1; size <= 33; ++size) sizes.insert(size);
  const bool square = workload.size.shape == Shape::square;
  for (const Index side : {Index{block.columns}, Index{block.rows}, Index{square ? 64 : 256}}) {
    if (!square || side <= 128) sizes.insert({side - 1, side, side + 1, 2 * side + 1});
  }
  sizes.insert(square ? 97 : 1031);
  if (!square && timed >= 100'000) sizes.insert(4099);
  if (!square && timed >= 5'000'000) sizes.insert(70'001);
  return sizes;
}

/// "size 33 (rows = 3, n = 33)".
std::string case_label(const Case& one, const Slots& slots) {
  std::vector<std::string> values;
  bool says_more = one.units.has_value();
  for (const Slot& slot : slots) {
    const Parameter& parameter = *slot.parameter;
    if (parameter.is_buffer() || parameter.amount.names().empty() ||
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
  if (one.wide || one.make_judge || workload.vary_options || !one.values.empty()) return "wrong";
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
  Index columns = 0;
  for (const Slot& slot : slots) {
    if (columns == 0 && slot.parameter->is_result())
      columns = row_length_of(workload, slot, one.input.size);
  }
  return compare_outputs(slots, wanted, oracle.tolerance, columns);
}

CaseFailure as_smallest(const CaseFailure& fault) {
  return fault.reworded(fmt::format("{} That is the smallest size found to fail.", fault.what()));
}

}  // namespace

bool has_own_rows(const Workload& workload) {
  return workload.size.shape == Shape::square && is_cut_as(workload, Cut::along);
}

std::vector<Case> awkward_cases(const Oracle& oracle, const Input& input, const Block& block) {
  const WorkloadCode& workload = *oracle.workload;
  std::vector<Case> cases;
  const auto add = [&](Index size, std::optional<Range> units = std::nullopt, bool wide = false) {
    if (size < oracle.smallest || size > workload.size.largest) return;
    cases.push_back({input_of_size(workload, input, size), units, wide});
  };
  std::set<Index> sizes = awkward_sizes(workload, input.size, block);
  sizes.insert({oracle.smallest, oracle.smallest + 1});
  for (const Index size : sizes) add(size);

  if (workload.size.shape == Shape::square && is_cut_as(workload, Cut::count)) {
    const Index columns = block.columns;
    const Index rows = block.rows;
    for (const auto& [height, width] :
         std::vector<std::pair<Index, Index>>{{1, 2},
                                              {2, 1},
                                              {2, 3},
                                              {3, 2},
                                              {3, 33},
                                              {33, 3},
                                              {17, 40},
                                              {40, 17},
                                              {rows + 1, std::min<Index>(columns, 64) + 1},
                                              {2, columns + 1},
                                              {2, 257},
                                              {257, 2}}) {
      add(width, Range{0, height});
    }
  } else if (is_cut_as(workload, Cut::first)) {
    for (const Index size : {3, 10, 100, 1031}) {
      const Index units = units_of(workload, input_of_size(workload, input, size));
      add(size, Range{units / 2, units});
    }
  }
  const auto takes_any = [](const Parameter& parameter) {
    return parameter.role == Role::in && !parameter.range;
  };
  if (std::ranges::any_of(workload.parameters, takes_any)) {
    for (const Index size : {1, 2, 33}) add(size, std::nullopt, true);
  }
  for (const Input& special : workload.probes ? workload.probes(input) : std::vector<Input>()) {
    cases.push_back({special, Range{0, units_of(workload, special)}});
  }
  cases.insert(cases.end(), workload.own_cases.begin(), workload.own_cases.end());
  return cases;
}

std::optional<CaseFailure> CaseRunner::failure_of(WorkerLink& worker, const Case& one,
                                                  ShownCall* if_right) {
  latest_ = one;
  const WorkloadCode& workload = *oracle_.workload;
  const Call call(workload, one.input, one.units, one.values);
  const auto seed = static_cast<std::uint32_t>(one.input.size);
  fill_case(oracle_, call.slots(), seed, one.wide, cancel_);
  const Call wanted(call.slots());
  if (!workload.make_call_judge) oracle_.solve(wanted.slots());

  ShownCall shown{case_label(one, call.slots()), case_choice(workload, one)};
  try {
    worker.name_call(shown.label);
    worker.load(call.slots());
    const Round once{one.is_counted ? worker::Task::solve_in_parts : worker::Task::solve};
    has_seen_team_ = worker.run(call.slots(), once).threads > 1;
  } catch (const CaseFailure& fault) {
    failed_ = one;
    throw failure_at(fault, shown);
  }
  const Judgement judgement = judgement_on(oracle_, one, call.slots(), wanted.slots(), cancel_);
  shown.is_right = judgement.correct;
  if (!judgement.correct || if_right != nullptr) {
    if (workload.make_call_judge) oracle_.solve(wanted.slots());
    add_grids(oracle_, call.slots(), wanted.slots(), one.input.size, judgement, shown);
  }
  if (!judgement.correct) {
    failed_ = one;
    return failure_at({Failure::wrong_answer, judgement.detail}, shown);
  }
  if (if_right != nullptr) *if_right = std::move(shown);
  if (!one.units && !one.wide) largest_passed_ = std::max(largest_passed_, one.input.size);
  return std::nullopt;
}

ShownCall CaseRunner::show(WorkerLink& worker, const Case& one) {
  ShownCall right;
  if (const std::optional<CaseFailure> fault = failure_of(worker, one, &right))
    throw CaseFailure(*fault);
  return right;
}

Case CaseRunner::counted(const Input& input) const {
  return {.input = input_of_size(*oracle_.workload, input, input.size), .is_counted = true};
}

CaseFailure CaseRunner::narrowed(WorkerLink& worker, Case failing, CaseFailure fault) {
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
    if (one.wide || one.is_counted || one.make_judge) throw CaseFailure(*fault);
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
