#include "compute/code/awkward_cases.hpp"

#include <algorithm>
#include <set>

#include "compute/backends/solve_arguments.hpp"
#include "compute/code/worker_link.hpp"

namespace speedlab {
namespace {

bool is_cut_as(const Workload& workload, Cut cut) {
  return std::ranges::count(workload.parameters, cut, &Parameter::cut) > 0;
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

/// One of a lab's sizes.
struct NamedSize {
  const std::string* option;  ///< Null for the first.
  Index least;
  Index usual;

  /// Code may rely on a small size staying small, as that of a filter's radius.
  [[nodiscard]] Index clamp(Index wanted) const {
    return std::clamp(wanted, least, std::max({usual, least, Index{33}}));
  }

  void set(Index value, Input& input) const {
    if (option == nullptr) input.size = value;
    if (option != nullptr) input.options[*option] = std::to_string(value);
  }
};

std::vector<NamedSize> named_sizes(const Oracle& oracle) {
  const Workload& workload = *oracle.workload;
  std::vector<NamedSize> sizes{{nullptr, oracle.smallest, workload.size.initial}};
  for (const OptionSpec& option : workload.options) {
    if (option.kind == OptionSpec::Kind::size)
      sizes.push_back({&option.id, option.bounds.first, std::stoll(option.initial)});
  }
  return sizes;
}

/// No two are equal, so code that takes one size for another goes wrong.
Input with_sizes_from(Index first, const std::vector<NamedSize>& sizes, Input input) {
  for (Index next = first; const NamedSize& size : sizes) {
    size.set(std::max(size.least, std::min(next, size.usual)), input);
    next += 2;
  }
  return input;
}

bool is_modest(const Oracle& oracle, const Input& input) {
  const Workload& workload = *oracle.workload;
  const Index most_bytes = workload.size.is_exponent ? Index{1} << 16 : Index{1} << 18;
  // The smallest problem that a lab allows may be a large one.
  const Input least = with_sizes_from(1, named_sizes(oracle), input);
  return workload.misfit(input) == nullptr &&
         workload.memory(input.size, input.options) <=
             std::max(most_bytes, 2 * workload.memory(least.size, least.options));
}

std::vector<Case> cases_along_each_size(const Oracle& oracle, const Input& input,
                                        const Block& block) {
  const Workload& workload = *oracle.workload;
  const std::vector<NamedSize> sizes = named_sizes(oracle);
  std::set<Index> awkward{1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 31, 32, 33, 65, 97, 257, 1031};
  for (const Index side : {block.columns, block.rows}) awkward.insert({side - 1, side + 1});
  std::set<Input> inputs;
  for (const NamedSize& size : sizes) {
    for (const Index value : awkward) {
      Input one = with_sizes_from(5, sizes, input);
      size.set(size.clamp(value), one);
      inputs.insert(one);
    }
  }
  for (const Index first : {17, 33, 65}) inputs.insert(with_sizes_from(first, sizes, input));
  Input least = input;
  for (const NamedSize& size : sizes) size.set(size.least, least);
  inputs.insert(least);

  std::vector<Case> cases;
  for (const Input& one : inputs) {
    if (is_modest(oracle, one)) cases.push_back({.input = one, .is_fixed = true});
  }
  std::ranges::stable_sort(cases, {}, [&](const Case& one) {
    return workload.memory(one.input.size, one.input.options);
  });
  return cases;
}

}  // namespace

Input modest_input(const Oracle& oracle, Input input) {
  const Workload& workload = *oracle.workload;
  const Index size = input.size;
  const Input small = with_sizes_from(30, named_sizes(oracle), input);
  if (workload.misfit({size, small.options}) == nullptr) input.options = small.options;
  while (workload.size.is_exponent && input.size > oracle.smallest && !is_modest(oracle, input))
    --input.size;
  return input;
}

Input input_of_size(const WorkloadCode& workload, Input input, Index size) {
  input.size = size;
  std::mt19937_64 random(static_cast<std::uint64_t>(size));
  return workload.vary_options ? workload.vary_options(input, random) : input;
}

bool has_own_rows(const Workload& workload) {
  return workload.size.shape == Shape::square && is_cut_as(workload, Cut::along);
}

std::vector<Case> awkward_cases(const Oracle& oracle, const Input& input, const Block& block) {
  const WorkloadCode& workload = *oracle.workload;
  // Stored answers are for the one list that the lab's defaults give.
  if (oracle.has_stored_answers) {
    Oracle teachers = oracle;
    teachers.has_stored_answers = false;
    return awkward_cases(teachers, workload.input_at(workload.size.initial),
                         block_for(workload, Block{}));
  }
  if (workload.has_more_sizes() || workload.size.largest == 1)
    return cases_along_each_size(oracle, input, block);
  std::vector<Case> cases;
  const auto add = [&](Index size, std::optional<Range> units = std::nullopt, bool wide = false) {
    if (size < oracle.smallest || size > workload.size.largest) return;
    if (workload.size.is_exponent && !is_modest(oracle, {size, input.options})) return;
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

}  // namespace speedlab
