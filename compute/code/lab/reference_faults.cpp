#include "compute/code/lab/reference_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstring>

#include <fmt/ranges.h>
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/compare_outputs.hpp"
#include "compute/code/worker_link.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

bool item_is_all(const Slot& slot, Index item, std::uint8_t byte) {
  const Index bytes = slot.parameter->type.bytes;
  return std::ranges::all_of(slot.output.subspan(item * bytes, bytes),
                             [=](std::byte one) { return one == std::byte{byte}; });
}

bool may_be_unwritten(const Slot& slot) {
  if (slot.parameter->role != Role::out) return false;
  for (Index item = 0; item < slot.items(); ++item) {
    if (item_is_all(slot, item, poison_of(slot.parameter->type))) return true;
  }
  return false;
}

/// With `double` for each `float`, in types and in literals.
std::string in_double(std::string code) {
  const Tokens tokens(code);
  for (std::ptrdiff_t at = tokens.size() - 1; at >= 0; --at) {
    const std::string& word = tokens[at].text;
    const bool is_number = std::isdigit(static_cast<unsigned char>(word.front())) != 0;
    const bool has_point = word.find('.') != std::string::npos || tokens.spell(at - 1, ".");
    if (word == "float" && !tokens.spell(at + 1, ".")) {
      code.replace(tokens[at].begin, word.size(), "double");
    } else if (is_number && has_point && (word.back() == 'f' || word.back() == 'F')) {
      code.erase(tokens[at].begin + word.size() - 1, 1);
    }
  }
  return code;
}

template <class To, class From>
void convert(std::span<const std::byte> from, std::span<std::byte> to) {
  std::ranges::transform(
      std::span(reinterpret_cast<const From*>(from.data()), from.size() / sizeof(From)),
      reinterpret_cast<To*>(to.data()), [](From item) { return static_cast<To>(item); });
}

/// Empty if the reference is accurate, or cannot be run in `double`.
std::string on_inaccuracy(const WorkloadCode& wide, const Program& program, const Input& input,
                          const CodeTools& tools) {
  const Oracle& oracle = *tools.oracle;
  const Call own(*oracle.workload, input, std::nullopt);
  const Call exact(wide, input, std::nullopt);
  fill_case(oracle, own.slots(), 1, false, tools.cancel);
  Slots wide_slots = exact.slots();
  for (std::size_t index = 0; index < wide_slots.size(); ++index) {
    const Slot& slot = own.slots()[index];
    if (slot.parameter->type == type_of<float>) {
      convert<double, float>(slot.input, wide_slots[index].input);
      wide_slots[index].value.real = static_cast<float>(slot.value.real);
    } else {
      std::ranges::copy(slot.input, wide_slots[index].input.begin());
    }
  }
  WorkerLink worker({.sandbox = tools.sandbox,
                     .program = program,
                     .problem_bytes = wide.memory(input.size, input.options),
                     .time_limit = tools.time_limit,
                     .cancel = tools.cancel});
  worker.load(wide_slots);
  worker.run(wide_slots, {});
  oracle.solve(own.slots());

  const Call rounded(own.slots());
  for (std::size_t index = 0; index < wide_slots.size(); ++index) {
    const Slot& slot = own.slots()[index];
    if (slot.parameter->type == type_of<float>) {
      convert<float, double>(wide_slots[index].output, rounded.slots()[index].output);
    } else {
      std::ranges::copy(slot.output, rounded.slots()[index].output.begin());
    }
  }
  return compare_outputs(own.slots(), rounded.slots(), oracle.tolerance, 0).detail;
}

}  // namespace

void require_every_cell_written(const Slots& answered,
                                const std::function<void(const Slots&)>& solve) {
  for (std::size_t index = 0; index < answered.size(); ++index) {
    const Slot& first = answered[index];
    if (!may_be_unwritten(first)) continue;
    // An answer may happen to equal the poison, so it is asked for again in cells that hold zero.
    Parameter cleared = *first.parameter;
    cleared.role = Role::sum;
    Slots slots = answered;
    slots[index].parameter = &cleared;
    const Call again(slots);
    solve(again.slots());
    for (Index item = 0; item < first.items(); ++item) {
      if (!item_is_all(first, item, poison_of(cleared.type)) ||
          !item_is_all(again.slots()[index], item, 0)) {
        continue;
      }
      throw InputError(
          fmt::format("The lab's reference.cpp leaves {}[{}] unwritten, of {}, so that cell has no "
                      "right answer. "
                      "Let it write every cell of each output, and ask the same of the students; "
                      "or give {} the "
                      "role inout or sum, or give the lab a judge.",
                      cleared.name, item, count_of(first.items(), "cell"), cleared.name));
    }
  }
}

void require_accuracy(const CodeFile& reference, const Input& input, const CodeTools& tools) {
  const Oracle& oracle = *tools.oracle;
  const auto is_float_result = [](const Parameter& parameter) {
    return parameter.is_result() && parameter.type == type_of<float>;
  };
  const auto has_own_type = [](const Parameter& one) {
    return !one.type_name.empty() && one.type.kind >= NumberType::Kind::floating;
  };
  // A tolerance of zero asks for the reference's very operations, and a cast may read a float's
  // bits.
  const std::string code = whole_code(reference);
  const auto has = [&](const char* word) { return code.find(word) != std::string::npos; };
  if (oracle.tolerance == 0 || std::ranges::none_of(oracle.workload->parameters, is_float_result) ||
      std::ranges::any_of(std::array{"reinterpret_cast", "bit_cast", "union"}, has) ||
      std::ranges::any_of(oracle.workload->parameters, has_own_type) ||
      !oracle.workload->code_rules.drivers.empty() ||
      5 * oracle.workload->memory(input.size, input.options) > free_memory().bytes) {
    return;
  }

  WorkloadCode wide{static_cast<const Workload&>(*oracle.workload)};
  for (Parameter& parameter : wide.parameters) {
    if (parameter.type == type_of<float>) parameter.type = type_of<double>;
  }
  CodeFile twin = reference;
  twin.source = in_double(twin.source);
  for (auto& [path, text] : twin.headers) text = in_double(text);
  const Program program =
      tools.compiler.compile(&wide, twin, Purpose::timing_wrapped, tools.cancel);
  if (program.file.empty()) return;

  const std::string key = fmt::format("{} {}\n{}", input.size, input.options, oracle.identity);
  std::optional<std::string> difference = recall_beside(program.file, key);
  try {
    if (!difference)
      remember_beside(program.file, key,
                      difference.emplace(on_inaccuracy(wide, program, input, tools)));
  } catch (const CaseFailure&) {
    return;
  }
  if (difference->empty()) return;
  throw InputError(fmt::format(
      "The lab's reference.cpp is itself off by more than its tolerance of {:g}, so better answers "
      "would fail. At size {}, against the same code in double: {} Let it add in double, or raise "
      "the tolerance.",
      oracle.tolerance, group_digits(input.size), *difference));
}

}  // namespace speedlab
