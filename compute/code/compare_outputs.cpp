#include "compute/code/compare_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

template <class T>
std::span<const T> items_in(const Slot& slot) {
  return {reinterpret_cast<const T*>(slot.output.data()), slot.output.size() / sizeof(T)};
}

template <class T>
std::string sum_text(std::span<const T> items) {
  if constexpr (std::is_floating_point_v<T>) {
    double sum = 0;
    for (const T item : items) sum += item;
    return fmt::format("{:.{}g}", sum, std::numeric_limits<T>::digits10 + 1);
  } else {
    std::uint64_t sum = 0;
    for (const T item : items) sum += static_cast<std::uint64_t>(item);
    return std::is_signed_v<T> ? std::to_string(static_cast<std::int64_t>(sum))
                               : std::to_string(sum);
  }
}

/// Whether it may be the poison with something small added.
template <class T>
bool looks_poisoned(T item) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::isnan(item);
  } else {
    T poison{};
    std::memset(&poison, poison_of(type_of<T>), sizeof poison);
    return sizeof(T) >= 4 &&
           std::abs(static_cast<double>(item) - static_cast<double>(poison)) < 1e6;
  }
}

template <class T>
std::string item_text(T item) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::isnan(item) ? "NaN" : fmt::format("{}", item);
  } else {
    return group_digits(std::to_string(item));
  }
}

/// Gives whether an item is right, from what it is and what it should be.
template <class T>
auto item_test(const Slot& wanted, double tolerance) {
  if constexpr (std::is_floating_point_v<T>) {
    long double squares = 0;
    for (const T item : items_in<T>(wanted)) squares += static_cast<long double>(item) * item;
    const auto typical =
        static_cast<double>(std::sqrt(squares / static_cast<long double>(wanted.items())));
    if (!std::isfinite(typical)) {
      throw std::runtime_error(fmt::format(
          "The lab's reference leaves NaN or infinity in {}, so nothing can be checked against it.",
          wanted.parameter->name));
    }
    return [=](double got, double want) {
      return std::abs(got - want) <= tolerance * std::max(std::abs(want), typical);
    };
  } else {
    return std::equal_to<T>();
  }
}

/// Whether these bytes of an output are still what they were before the call.
bool is_untouched(const Slot& slot, std::size_t first, std::size_t count) {
  const std::span<const std::byte> part = slot.output.subspan(first, count);
  const Role role = slot.parameter->role;
  if (role == Role::inout) return std::ranges::equal(part, slot.input.subspan(first, count));
  const auto before =
      static_cast<std::byte>(role == Role::out ? poison_of(slot.parameter->type) : 0);
  return std::ranges::all_of(part, [=](std::byte byte) { return byte == before; });
}

/// Nothing if the output is right.
template <class T>
std::string on_first_difference(const Slot& got, const Slot& wanted, double tolerance,
                                Index columns) {
  const std::span<const T> ours = items_in<T>(got);
  const std::span<const T> right = items_in<T>(wanted);
  const auto is_right = item_test<T>(wanted, tolerance);
  const auto [item, want] = std::mismatch(ours.begin(), ours.end(), right.begin(), is_right);
  if (item == ours.end()) return "";

  const Index position = item - ours.begin();
  const std::string cell = cell_name(got, position, columns);
  const Role role = got.parameter->role;
  if (role != Role::sum && is_untouched(got, 0, got.output.size())) {
    return fmt::format("It left its output {} untouched: {} should be {}.", got.parameter->name,
                       cell, item_text(*want));
  }
  if (holds_poison(got, position)) {
    return fmt::format("It never set {}, which should be {}.", cell, item_text(*want));
  }
  std::string sentence = fmt::format(
      "{}{}: got {}, wanted {}.", ours.size() > 1 ? "The first wrong cell is " : "It is wrong in ",
      cell, item_text(*item), item_text(*want));
  if (role == Role::sum && is_untouched(got, 0, got.output.size()))
    sentence += " That output is untouched.";
  if (role == Role::out && looks_poisoned(*item))
    sentence += " An output does not start at zero, so set it before adding to it.";
  return sentence;
}

/// One field of each struct in an output, as an array of its own.
class FieldColumn {
 public:
  FieldColumn(const Slot& slot, const Field& field)
      : parameter_{slot.parameter->name + "." + field.name, field.type, slot.parameter->role,
                   slot.parameter->amount},
        input_(gather(slot.input, slot, field)),
        output_(gather(slot.output, slot, field)),
        slot_{&parameter_, slot.value, input_, output_, slot.columns} {}

  [[nodiscard]] const Slot& slot() const { return slot_; }

 private:
  static std::vector<std::byte> gather(std::span<const std::byte> structs, const Slot& slot,
                                       const Field& field) {
    std::vector<std::byte> column;
    for (std::size_t at = field.offset; at < structs.size(); at += slot.parameter->type.bytes)
      std::ranges::copy(structs.subspan(at, field.type.bytes), std::back_inserter(column));
    return column;
  }

  Parameter parameter_;
  std::vector<std::byte> input_;
  std::vector<std::byte> output_;
  Slot slot_;
};

void compare_numbers(const Slot& got, const Slot& wanted, double tolerance, Index columns,
                     Judgement& judgement) {
  if (!judgement.detail.empty()) return;
  with_type(got.parameter->type, [&]<class T>(T) {
    judgement.detail = on_first_difference<T>(got, wanted, tolerance, columns);
    if (!judgement.answer.empty()) return;
    judgement.answer = sum_text(items_in<T>(got));
    judgement.expected = sum_text(items_in<T>(wanted));
  });
}

}  // namespace

std::function<bool(Index)> item_test_of(const Slot& got, const Slot& wanted, double tolerance) {
  std::function<bool(Index)> test;
  with_type(got.parameter->type, [&]<class T>(T) {
    test = [ours = items_in<T>(got), right = items_in<T>(wanted),
            is_right = item_test<T>(wanted, tolerance)](Index position) {
      return is_right(ours[position], right[position]);
    };
  });
  return test;
}

bool holds_poison(const Slot& slot, Index position) {
  const int bytes = slot.parameter->type.bytes;
  return slot.parameter->role == Role::out && is_untouched(slot, position * bytes, bytes);
}

bool is_matrix(const Slot& slot, Index columns) {
  if (slot.columns > 0) return columns == slot.columns;
  return columns > 0 && slot.parameter->amount.names().size() == 2 && slot.items() % columns == 0;
}

std::string cell_name(const Slot& slot, Index position, Index columns) {
  // One field of each struct in an array has a name such as "bodies.mass".
  const std::string& whole = slot.parameter->name;
  const std::string name = whole.substr(0, whole.find('.'));
  const std::string field = whole.substr(name.size());
  if (slot.items() == 1 && slot.parameter->amount.names().empty())
    return field.empty() ? "*" + name : name + "->" + field.substr(1);
  if (slot.columns > 0) columns = slot.columns;
  if (!is_matrix(slot, columns)) return fmt::format("{}[{}]{}", name, position, field);
  return fmt::format("{}[{}][{}]{}", name, position / columns, position % columns, field);
}

std::string item_text_at(NumberType type, std::span<const std::byte> bytes, Index position,
                         int digits) {
  std::string text;
  with_type(type, [&]<class T>(T item) {
    std::memcpy(&item, &bytes[position * sizeof item], sizeof item);
    if constexpr (std::is_floating_point_v<T>) {
      // A whole number, such as a sum or an index, is never rounded.
      const bool is_whole = std::abs(item) < 1e9 && item == std::round(item);
      text = std::isnan(item) ? "NaN" : fmt::format("{:.{}g}", item, is_whole ? 10 : digits);
    } else {
      text = std::to_string(item);
    }
  });
  return text;
}

Judgement compare_outputs(const Slots& got, const Slots& wanted, double tolerance, Index columns) {
  Judgement judgement;
  for (std::size_t index = 0; index < got.size() && judgement.detail.empty(); ++index) {
    if (!got[index].parameter->is_result()) continue;
    compare_numbers(got[index], wanted[index], tolerance, columns, judgement);
    for (const Field& field : got[index].parameter->fields) {
      compare_numbers(FieldColumn(got[index], field).slot(),
                      FieldColumn(wanted[index], field).slot(), tolerance, columns, judgement);
    }
  }
  judgement.correct = judgement.detail.empty();
  return judgement;
}

}  // namespace speedlab
