#include "compute/backends/solve_arguments.hpp"

#include <algorithm>

namespace speedlab {
namespace {

std::optional<Index> value_cut_as(const Workload& workload, const Input& input, Cut cut) {
  const auto found = std::ranges::find(workload.parameters, cut, &Parameter::cut);
  if (found == workload.parameters.end()) return std::nullopt;
  return found->amount.whole_at(input);
}

std::vector<void*> own_buffers(const Problem& problem) {
  std::vector<void*> buffers;
  for (const Problem::Buffer& buffer : problem.buffers()) buffers.push_back(buffer.memory.data());
  return buffers;
}

}  // namespace

Index units_of(const Workload& workload, const Input& input) {
  if (const auto count = value_cut_as(workload, input, Cut::count)) return *count;
  return value_cut_as(workload, input, Cut::last).value_or(1) -
         value_cut_as(workload, input, Cut::first).value_or(0);
}

PortionSizes allowed_portions(const Problem& problem, PortionSizes wanted) {
  const Portions portions = problem.workload().portions;
  if (portions == Portions::any) return wanted;
  return {portions == Portions::none ? units_of(problem.workload(), problem.input()) : 2};
}

SolveArguments::SolveArguments(const Problem& problem)
    : SolveArguments(problem, own_buffers(problem)) {}

SolveArguments::SolveArguments(const Problem& problem, const std::vector<void*>& buffers)
    : parameters_(problem.workload().parameters),
      units_(units_of(problem.workload(), problem.input())),
      first_(value_cut_as(problem.workload(), problem.input(), Cut::first).value_or(0)) {
  auto buffer = buffers.begin();
  for (const Parameter& parameter : parameters_) {
    const Index amount = parameter.amount.whole_at(problem.input());
    bytes_per_unit_.push_back(parameter.is_buffer() ? amount / units_ * parameter.type.bytes : 0);
    append({parameter.is_buffer() ? *buffer++ : nullptr, amount,
            parameter.amount.at(problem.input())});
  }
}

void SolveArguments::append(Argument argument) {
  whole_.push_back(argument);
  portion_.push_back(argument);
}

const Argument* SolveArguments::portion(Range units) {
  for (std::size_t index = 0; index < parameters_.size(); ++index) {
    Argument& argument = portion_[index];
    switch (parameters_[index].cut) {
      case Cut::none:
        break;
      case Cut::first:
        argument.integer = first_ + units.begin;
        break;
      case Cut::last:
        argument.integer = first_ + units.end;
        break;
      case Cut::count:
        argument.integer = units.size();
        break;
      case Cut::origin:
        argument.real =
            whole_[index].real + static_cast<double>(units.begin) * whole_[index + 1].real;
        break;
      case Cut::along:
        argument.address =
            static_cast<std::byte*>(whole_[index].address) + units.begin * bytes_per_unit_[index];
        break;
    }
  }
  return portion_.data();
}

}  // namespace speedlab
