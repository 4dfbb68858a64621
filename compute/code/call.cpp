#include "compute/code/call.hpp"

#include <cstring>

#include <cmath>
#include "compute/backends/solve_arguments.hpp"
#include "compute/base/errors.hpp"

namespace speedlab {
namespace {

template <class T>
void fill_items(const Slot& slot, int offset, std::mt19937_64& random, bool wide,
                const std::stop_token& cancel) {
  const auto& range = slot.parameter->range;
  const auto [least, most] = range.value_or(std::pair(std::is_signed_v<T> ? -9.0 : 0.0, 9.0));
  const Index stride = slot.parameter->type.bytes;
  const Index count = slot.items();
  for (Index index = 0; index < count; ++index) {
    if (index % 65'536 == 0) throw_if_cancelled(cancel);
    const std::uint64_t bits = random();
    T item{};
    if constexpr (std::is_floating_point_v<T>) {
      // Fused on every CPU, since a lab's stored answers need the same inputs everywhere.
      item =
          static_cast<T>(std::fma(most - least, static_cast<double>(bits >> 11) * 0x1p-53, least));
    } else if (wide && !range) {
      item = static_cast<T>(bits);
    } else {
      const std::uint64_t drawn =
          static_cast<Index>(least) + bits % (static_cast<std::uint64_t>(most - least) + 1);
      item = static_cast<T>(drawn);
    }
    std::memcpy(&slot.input[index * stride + offset], &item, sizeof item);
  }
}

Index columns_of(const Workload& workload, const Parameter& parameter, const Input& input) {
  return workload.has_more_sizes() ? parameter.amount.row_length_at(input) : 0;
}

}  // namespace

std::vector<Argument> values_at(const Workload& workload, const Input& input) {
  std::vector<Argument> values;
  values.reserve(workload.parameters.size());
  for (const Parameter& parameter : workload.parameters) {
    const bool floating =
        !parameter.is_buffer() && parameter.type.kind == NumberType::Kind::floating;
    values.push_back(
        {nullptr, floating ? 0 : parameter.amount.whole_at(input), parameter.amount.at(input)});
  }
  return values;
}

Slots slots_of(const Problem& problem) {
  const std::vector<Argument> values = values_at(problem.workload(), problem.input());
  auto buffer = problem.buffers().begin();
  Slots slots;
  for (const Parameter& parameter : problem.workload().parameters) {
    Slot& slot = slots.emplace_back(Slot{&parameter, values[slots.size()]});
    if (!parameter.is_buffer()) continue;
    slot.columns = columns_of(problem.workload(), parameter, problem.input());
    const auto bytes = static_cast<std::size_t>(buffer->bytes);
    (parameter.role == Role::in ? slot.input : slot.output) =
        std::span(buffer->memory.data(), bytes);
    if (parameter.role == Role::inout) slot.input = {buffer->start.data(), bytes};
    ++buffer;
  }
  return slots;
}

Call::Call(const Workload& workload, const Input& input, std::optional<Range> units,
           const std::map<std::string, double>& reals) {
  const std::vector<Argument> values = values_at(workload, input);
  const Index all = units_of(workload, input);
  const Range part = units.value_or(Range{0, all});
  for (const Parameter& parameter : workload.parameters) {
    Slot& slot = slots_.emplace_back(Slot{&parameter, values[slots_.size()]});
    if (parameter.is_buffer()) slot.columns = columns_of(workload, parameter, input);
    if (reals.contains(parameter.name)) slot.value.real = reals.at(parameter.name);
    long long& amount = slot.value.integer;
    if (parameter.cut == Cut::first) amount += part.begin;
    if (parameter.cut == Cut::last) amount += part.end - all;
    if (parameter.cut == Cut::count) amount = part.size();
    if (parameter.cut == Cut::along) amount = amount / all * part.size();
    const Index bytes = amount * parameter.type.bytes;
    if (parameter.role == Role::in || parameter.role == Role::inout) {
      slot.input = allocate(bytes);
      std::memset(slot.input.data(), 0, slot.input.size());
    }
    if (parameter.is_output()) slot.output = allocate(bytes);
  }
}

Call::Call(Slots slots) : slots_(std::move(slots)) {
  for (Slot& slot : slots_) {
    if (slot.parameter->is_output()) slot.output = allocate(slot.bytes());
  }
}

std::span<std::byte> Call::allocate(Index bytes) {
  return {memory_.emplace_back(bytes).data(), static_cast<std::size_t>(bytes)};
}

std::uint8_t poison_of(NumberType type) {
  return type.kind == NumberType::Kind::floating || type.kind == NumberType::Kind::record
             ? 0xFF
             : poison_byte;
}

void fill_randomly(const Slots& slots, std::uint32_t seed, bool wide,
                   const std::stop_token& cancel) {
  std::mt19937_64 random(seed);
  for (const Slot& slot : slots) {
    if (slot.input.empty()) continue;
    if (!slot.parameter->fields.empty()) std::ranges::fill(slot.input, std::byte{});  // Padding.
    for (const Field& field : slot.parameter->numbers()) {
      with_type(field.type,
                [&]<class T>(T) { fill_items<T>(slot, field.offset, random, wide, cancel); });
    }
  }
  for (std::size_t index = 1; index < slots.size(); ++index) {
    if (slots[index].parameter->is_spare && !slots[index].input.empty())
      std::ranges::copy(slots[index - 1].input, slots[index].input.begin());
  }
}

void call_here(const PlainFunction& solve, const Slots& slots) {
  std::vector<Argument> arguments;
  for (const Slot& slot : slots) {
    arguments.push_back(slot.value);
    arguments.back().address = slot.output.empty() ? slot.input.data() : slot.output.data();
    if (slot.parameter->role == Role::inout) std::ranges::copy(slot.input, slot.output.begin());
    if (slot.parameter->role == Role::sum) std::ranges::fill(slot.output, std::byte{});
  }
  solve.call(arguments.data());
}

}  // namespace speedlab
