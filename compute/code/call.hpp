// One call of `solve`, with the data that it works on.
#pragma once

#include <cstddef>
#include <random>
#include <span>
#include <string>
#include <vector>

#include <algorithm>
#include "compute/backends/plain_function.hpp"
#include "compute/backends/problem.hpp"

namespace speedlab {

/// One argument. The memory belongs to a Problem or a Call.
struct Slot {
  const Parameter* parameter;
  Argument value{};
  std::span<std::byte> input{};   ///< Of an `in` or an `inout`.
  std::span<std::byte> output{};  ///< Of every buffer but an `in`.
  Index columns = 0;              ///< Of a matrix in a lab with several sizes.

  [[nodiscard]] Index bytes() const { return std::ssize(input.empty() ? output : input); }
  [[nodiscard]] Index items() const { return bytes() / parameter->type.bytes; }
};

using Slots = std::vector<Slot>;

Slots slots_of(const Problem& problem);

inline bool has_inputs(const Slots& slots) {
  return std::ranges::any_of(slots, [](const Slot& slot) { return !slot.input.empty(); });
}

/// The values of the parameters that are not buffers, by position.
std::vector<Argument> values_at(const Workload& workload, const Input& input);

/// Owns the memory of a call.
class Call {
 public:
  /// On `units` of the problem, which may be more than it has. The inputs are zero.
  /// `reals` sets floating-point parameters by name.
  Call(const Workload& workload, const Input& input, std::optional<Range> units,
       const std::map<std::string, double>& reals = {});

  /// On the same inputs, with outputs of its own.
  explicit Call(Slots slots);

  [[nodiscard]] const Slots& slots() const { return slots_; }

 private:
  std::span<std::byte> allocate(Index bytes);

  Slots slots_;
  std::vector<AlignedArray<std::byte>> memory_;
};

/// Calls `visit` with a zero of the type.
template <class Visit>
void with_type(NumberType type, const Visit& visit) {
  const auto try_each = [&](auto... zeros) {
    ((type == type_of<decltype(zeros)> ? visit(zeros) : void()), ...);
  };
  try_each(std::int8_t{}, std::uint8_t{}, std::int16_t{}, std::uint16_t{}, 0, 0U, 0LL, 0ULL, 0.0F,
           0.0);
}

/// For floating-point types it makes a NaN, which no tolerance lets through.
std::uint8_t poison_of(NumberType type);

/// Within each parameter's range. One without a range gets digits, or all of its type if `wide`.
/// A spare buffer is a copy of the one before it.
void fill_randomly(const Slots& slots, std::uint32_t seed, bool wide,
                   const std::stop_token& cancel);

/// Runs a built-in plain file in this process.
void call_here(const PlainFunction& solve, const Slots& slots);

}  // namespace speedlab
