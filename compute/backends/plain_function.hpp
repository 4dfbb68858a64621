// Calls a plain file's `solve` or `fill` without knowing its parameters. This is compiled with
// every plain file, so it includes next to nothing.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "compute/model/number_type.hpp"

namespace speedlab {

/// One argument. A function reads the member that suits its parameter.
struct Argument {
  void* address = nullptr;  ///< Of a buffer, a text or a dim3.
  long long integer = 0;
  double real = 0;
};

/// What a function declares one of its parameters to be.
struct DeclaredParameter {
  NumberType type{};  ///< Empty for a dim3.
  bool is_pointer = false;
  bool is_const = false;
};

struct PlainFunction {
  void (*call)(const Argument* arguments);
  const DeclaredParameter* parameters;
  std::size_t count;
};

template <class T>
constexpr DeclaredParameter declared() {
  using Item = std::remove_pointer_t<T>;
  if constexpr (std::is_class_v<T>) {
    return {};
  } else {
    return {type_of<std::remove_const_t<Item>>, std::is_pointer_v<T>, std::is_const_v<Item>};
  }
}

template <class T>
T passed_as(const Argument& argument) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<T>(argument.address);
  } else if constexpr (std::is_class_v<T>) {
    return *static_cast<const T*>(argument.address);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(argument.real);
  } else {
    return static_cast<T>(argument.integer);
  }
}

// nvcc 12.0 takes the type for the function's, and not for a pointer to it.
template <auto Function, class Type = std::decay_t<decltype(Function)>>
struct PlainCaller;

template <auto Function, class... Parameters>
struct PlainCaller<Function, void (*)(Parameters...)> {
  template <std::size_t... Positions>
  static void unpack(const Argument* arguments, std::index_sequence<Positions...>) {
    // Inlined here, it would be other machine code than in a program of its own, and the textbook
    // product a fifth slower on a Zen 3 core.
    void (*const volatile apart)(Parameters...) = Function;
    apart(passed_as<Parameters>(arguments[Positions])...);
  }
  static void call(const Argument* arguments) {
    unpack(arguments, std::index_sequence_for<Parameters...>());
  }
  static constexpr DeclaredParameter parameters[]{declared<Parameters>()...};
  static constexpr PlainFunction function{call, parameters, sizeof...(Parameters)};
};

}  // namespace speedlab
