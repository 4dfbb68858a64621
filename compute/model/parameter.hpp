#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <vector>
#include "compute/model/formula.hpp"
#include "compute/model/number_type.hpp"

namespace speedlab {

/// A parameter is a `value`, or else a buffer. A `sum` is an output that starts at zero.
enum class Role { value, in, out, inout, sum };

inline constexpr std::array role_ids{"value", "in", "out", "inout", "sum"};

/// What a parameter holds when `solve` is called on a portion of the problem.
enum class Cut {
  none,    ///< The same as for the whole.
  first,   ///< The first number of the portion.
  last,    ///< The number after its last.
  count,   ///< How many rows or items it has.
  along,   ///< A buffer, from the portion's first row or item on.
  origin,  ///< The first row's coordinate. The next parameter is the distance between rows.
};

/// One number in a struct.
struct Field {
  std::string name;  ///< "mass", "position.x" or "colour[2]".
  NumberType type;
  int offset = 0;

  bool operator==(const Field&) const = default;
};

/// The least and the greatest value of a number type that a double holds exactly.
std::pair<double, double> limits_of(NumberType type);

/// One of the parameters of a workload's `solve`.
struct Parameter {
  std::string name;
  NumberType type;
  Role role;
  Formula amount;  ///< The value, or the buffer's length.
  Cut cut = Cut::none;
  /// The least and the greatest item of a random input. Without them, it may be any.
  std::optional<std::pair<double, double>> range = std::nullopt;
  bool is_spare = false;    ///< Room to work in: neither checked nor copied back.
  bool is_private = false;  ///< Only a lab's `fill` and `judge` get it. Such parameters come last.
  std::string type_name{};  ///< As a lab spells it, such as size_t or a type of its header.
  std::vector<Field> fields{};  ///< Of a struct.

  /// The fields, or else the item itself as one without a name.
  [[nodiscard]] std::vector<Field> numbers() const {
    return fields.empty() ? std::vector{Field{"", type}} : fields;
  }
  /// As code spells it.
  [[nodiscard]] std::string type_text() const;
  /// Whether a buffer has an allowed length, or a value suits its type.
  [[nodiscard]] bool fits(const Input& input) const;
  [[nodiscard]] std::string misfit_sentence() const;

  [[nodiscard]] bool is_buffer() const { return role != Role::value; }
  [[nodiscard]] bool is_copied_in() const { return is_buffer() && role != Role::out; }
  [[nodiscard]] bool is_output() const { return is_buffer() && role != Role::in; }

  [[nodiscard]] bool is_result() const { return is_output() && !is_spare; }

  bool operator==(const Parameter&) const = default;
};

template <class T>
Parameter value(std::string name, std::string_view formula, Cut cut = Cut::none) {
  return {std::move(name), type_of<T>, Role::value, Formula(formula), cut};
}

template <class T>
Parameter buffer(std::string name, Role role, std::string_view length, Cut cut = Cut::none) {
  return {std::move(name), type_of<T>, role, Formula(length), cut};
}

inline Parameter within(double least, double most, Parameter input) {
  input.range = {least, most};
  return input;
}

/// As C spells them.
inline constexpr std::array<std::pair<NumberType, std::string_view>, 10> type_names{{
    {type_of<signed char>, "signed char"},
    {type_of<unsigned char>, "unsigned char"},
    {type_of<short>, "short"},
    {type_of<unsigned short>, "unsigned short"},
    {type_of<int>, "int"},
    {type_of<unsigned>, "unsigned"},
    {type_of<long long>, "long long"},
    {type_of<unsigned long long>, "unsigned long long"},
    {type_of<float>, "float"},
    {type_of<double>, "double"},
}};

constexpr std::string_view name_of(NumberType type) {
  for (const auto& [known, name] : type_names) {
    if (known == type) return name;
  }
  return "";
}

}  // namespace speedlab
