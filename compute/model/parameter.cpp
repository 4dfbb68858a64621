#include "compute/model/parameter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace speedlab {

std::pair<double, double> limits_of(NumberType type) {
  if (type.kind == NumberType::Kind::floating) {
    const double most = type.bytes == 4 ? 3e38 : 1e300;
    return {-most, most};
  }
  // Beyond 2⁵³ a double no longer holds every integer.
  const bool is_signed = type.kind == NumberType::Kind::signed_integer;
  const double span = std::ldexp(1, std::min(53, 8 * type.bytes - (is_signed ? 1 : 0)));
  return {is_signed ? -span : 0, span - 1};
}

std::string Parameter::type_text() const {
  return type_name.empty() ? std::string(name_of(type)) : type_name;
}

bool Parameter::fits(const Input& input) const {
  constexpr double most_items = 1e12;
  const double number = amount.at(input);
  const auto [least, most] = is_buffer() ? std::pair(1.0, most_items) : limits_of(type);
  return number >= least && number <= most;
}

std::string Parameter::misfit_sentence() const {
  if (is_buffer())
    return fmt::format("The length of {}, {}, must be from 1 to 10¹².", name, amount.text());
  return fmt::format("The value of {}, {}, must fit its type, {}.", name, amount.text(),
                     type_text());
}

}  // namespace speedlab
