// It is compiled with every plain file, so it includes next to nothing.
#pragma once

#include <type_traits>

namespace speedlab {

/// One of C's integer and floating types, or a lab's struct of them.
struct NumberType {
  enum class Kind { signed_integer, unsigned_integer, floating, record };

  Kind kind = Kind::signed_integer;
  int bytes = 0;

  bool operator==(const NumberType&) const = default;
};

template <class T>
inline constexpr NumberType type_of{
    std::is_signed_v<T> ? NumberType::Kind::signed_integer : NumberType::Kind::unsigned_integer,
    sizeof(T)};
template <>
inline constexpr NumberType type_of<float>{NumberType::Kind::floating, sizeof(float)};
template <>
inline constexpr NumberType type_of<double>{NumberType::Kind::floating, sizeof(double)};

}  // namespace speedlab
