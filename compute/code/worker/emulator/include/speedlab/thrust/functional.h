// Thrust's function objects and placeholders.
#pragma once

#include "traits.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

using ::cuda::maximum, ::cuda::minimum;

template <class Argument, class Result>
struct unary_function {
  using argument_type = Argument;
  using result_type = Result;
};
template <class First, class Second, class Result>
struct binary_function {
  using first_argument_type = First;
  using second_argument_type = Second;
  using result_type = Result;
};

template <class T = void>
struct identity {
  constexpr T operator()(const T& x) const { return x; }
};
template <>
struct identity<void> : ::cuda::std::identity {};

template <class A = void, class B = void>
struct project1st {
  template <class X, class Y>
  constexpr X operator()(const X& x, const Y&) const {
    return x;
  }
};
template <class A = void, class B = void>
struct project2nd {
  template <class X, class Y>
  constexpr Y operator()(const X&, const Y& y) const {
    return y;
  }
};

template <class Predicate>
struct negated {
  mutable Predicate predicate;

  template <class... T>
  bool operator()(T&&... values) const {
    return !predicate(values...);
  }
};
template <class Predicate>
negated<Predicate> not_fn(Predicate predicate) {
  return {predicate};
}

/// Calls a function of several arguments with a tuple's items.
template <class Function>
struct zip_function {
  mutable Function function;

  zip_function(Function given) : function(given) {}
  template <class Tuple>
  decltype(auto) operator()(Tuple&& items) const {
    return ::cuda::std::apply(function, items);
  }
};
template <class Function>
zip_function<Function> make_zip_function(Function function) {
  return function;
}

namespace detail {

/// A function that is built from placeholders, such as `2 * _1 + _2`.
template <class Function>
struct Expression : Function {};
template <class Function>
constexpr Expression<Function> expression(Function function) {
  return {function};
}

template <int Place>
struct Argument {
  template <class... T>
  constexpr auto& operator()(T&&... values) const {
    return thrust::get<Place>(thrust::tie(values...));
  }
};

template <class T>
constexpr bool is_expression = false;
template <class Function>
constexpr bool is_expression<Expression<Function>> = true;

template <class Operand, class... T>
constexpr decltype(auto) evaluate(const Operand& operand, T&... values) {
  if constexpr (is_expression<Operand>) {
    return operand(values...);
  } else {
    return operand;
  }
}

}  // namespace detail

#define SPEEDLAB_BINARY_EXPRESSION(sign)                                                       \
  namespace detail {                                                                           \
  template <class A, class B, std::enable_if_t<is_expression<A> || is_expression<B>, int> = 0> \
  auto operator sign(A a, B b) {                                                               \
    return detail::expression([=](auto&&... values) {                                          \
      return detail::evaluate(a, values...) sign detail::evaluate(b, values...);               \
    });                                                                                        \
  }                                                                                            \
  }
#define SPEEDLAB_BINARY(name, sign, Result)                                        \
  template <class T = void>                                                        \
  struct name : binary_function<T, T, Result> {                                    \
    constexpr Result operator()(const T& a, const T& b) const { return a sign b; } \
  };                                                                               \
  template <>                                                                      \
  struct name<void> {                                                              \
    template <class A, class B>                                                    \
    constexpr auto operator()(const A& a, const B& b) const {                      \
      return a sign b;                                                             \
    }                                                                              \
  };                                                                               \
  SPEEDLAB_BINARY_EXPRESSION(sign)
#define SPEEDLAB_UNARY(name, sign, Result)                           \
  template <class T = void>                                          \
  struct name : unary_function<T, Result> {                          \
    constexpr Result operator()(const T& a) const { return sign a; } \
  };                                                                 \
  template <>                                                        \
  struct name<void> {                                                \
    template <class A>                                               \
    constexpr auto operator()(const A& a) const {                    \
      return sign a;                                                 \
    }                                                                \
  };
#define SPEEDLAB_UNARY_EXPRESSION(sign)                                             \
  namespace detail {                                                                \
  template <class Function>                                                         \
  auto operator sign(Expression<Function> a) {                                      \
    return detail::expression([=](auto&&... values) { return sign a(values...); }); \
  }                                                                                 \
  }
// clang-format off
SPEEDLAB_BINARY(plus, +, T)
SPEEDLAB_BINARY(minus, -, T)
SPEEDLAB_BINARY(multiplies, *, T)
SPEEDLAB_BINARY(divides, /, T)
SPEEDLAB_BINARY(modulus, %, T)
SPEEDLAB_BINARY(bit_and, &, T)
SPEEDLAB_BINARY(bit_or, |, T)
SPEEDLAB_BINARY(bit_xor, ^, T)
SPEEDLAB_BINARY(equal_to, ==, bool)
SPEEDLAB_BINARY(not_equal_to, !=, bool)
SPEEDLAB_BINARY(less, <, bool)
SPEEDLAB_BINARY(greater, >, bool)
SPEEDLAB_BINARY(less_equal, <=, bool)
SPEEDLAB_BINARY(greater_equal, >=, bool)
SPEEDLAB_BINARY(logical_and, &&, bool)
SPEEDLAB_BINARY(logical_or, ||, bool)
SPEEDLAB_BINARY_EXPRESSION(<<)
SPEEDLAB_BINARY_EXPRESSION(>>)
SPEEDLAB_BINARY_EXPRESSION(+=)
SPEEDLAB_BINARY_EXPRESSION(-=)
SPEEDLAB_BINARY_EXPRESSION(*=)
SPEEDLAB_BINARY_EXPRESSION(/=)
SPEEDLAB_UNARY(negate, -, T)
SPEEDLAB_UNARY(logical_not, !, bool)
SPEEDLAB_UNARY(square, a *, T)
SPEEDLAB_UNARY_EXPRESSION(-)
SPEEDLAB_UNARY_EXPRESSION(!)
SPEEDLAB_UNARY_EXPRESSION(~)
SPEEDLAB_UNARY_EXPRESSION(++)
SPEEDLAB_UNARY_EXPRESSION(--)
// clang-format on
#undef SPEEDLAB_BINARY
#undef SPEEDLAB_BINARY_EXPRESSION
#undef SPEEDLAB_UNARY
#undef SPEEDLAB_UNARY_EXPRESSION

namespace placeholders {
inline constexpr detail::Expression<detail::Argument<0>> _1{};
inline constexpr detail::Expression<detail::Argument<1>> _2{};
inline constexpr detail::Expression<detail::Argument<2>> _3{};
inline constexpr detail::Expression<detail::Argument<3>> _4{};
}  // namespace placeholders

namespace detail {

template <class T>
struct EqualTo {
  T value;

  template <class U>
  bool operator()(const U& item) const {
    return item == value;
  }
};

}  // namespace detail
}  // namespace thrust
#pragma clang force_cuda_host_device end
