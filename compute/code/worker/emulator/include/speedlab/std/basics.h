// The namespace cuda::std. Clang lets kernels call any constexpr function, so most of the host's
// library serves as it is. What is declared in cuda::std itself hides the host's of that name.
#pragma once

#include <cuda_runtime.h>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <type_traits>
#include <utility>

#pragma clang force_cuda_host_device begin
namespace cuda {
namespace std {

using namespace ::std;

/// It has two type parameters so that std::swap wins where a call finds both.
template <class A, class B>
void swap(A& a, B& b) {
  A kept = ::std::move(a);
  a = ::std::move(b);
  b = ::std::move(kept);
}

template <class T, class U = T>
T exchange(T& object, U&& value) {
  T old = ::std::move(object);
  object = ::std::forward<U>(value);
  return old;
}

struct identity {
  template <class T>
  constexpr T&& operator()(T&& value) const {
    return static_cast<T&&>(value);
  }
};

template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}
template <class T>
constexpr int popcount(T bits) {
  return __builtin_popcountll(bits);
}
template <class T>
constexpr bool has_single_bit(T bits) {
  return __builtin_popcountll(bits) == 1;
}
template <class T>
constexpr int bit_width(T bits) {
  return bits == 0 ? 0 : 64 - __builtin_clzll(bits);
}
template <class T>
constexpr int countl_zero(T bits) {
  return 8 * sizeof(T) - std::bit_width(bits);
}
template <class T>
constexpr int countr_zero(T bits) {
  return bits == 0 ? 8 * sizeof(T) : __builtin_ctzll(bits);
}
template <class T>
constexpr T bit_floor(T bits) {
  return bits == 0 ? 0 : T{1} << (std::bit_width(bits) - 1);
}
template <class T>
constexpr T bit_ceil(T bits) {
  return bits <= 1 ? 1 : T{1} << std::bit_width(bits - 1);
}

}  // namespace std

template <class A, class B>
constexpr std::common_type_t<A, B> ceil_div(A a, B b) {
  return a / b + (a % b != 0 ? 1 : 0);
}
template <class A, class B>
constexpr std::common_type_t<A, B> round_up(A a, B b) {
  return cuda::ceil_div(a, b) * b;
}
template <class A, class B>
constexpr std::common_type_t<A, B> round_down(A a, B b) {
  return a / b * b;
}

template <class T = void>
struct maximum {
  constexpr T operator()(const T& a, const T& b) const { return a < b ? b : a; }
};
template <>
struct maximum<void> {
  template <class A, class B>
  constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return a < b ? b : a;
  }
};

template <class T = void>
struct minimum {
  constexpr T operator()(const T& a, const T& b) const { return b < a ? b : a; }
};
template <>
struct minimum<void> {
  template <class A, class B>
  constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return b < a ? b : a;
  }
};

/// nvcc needs this to learn a device lambda's result on the host. Clang does not.
template <class Result, class Function>
constexpr Function proclaim_return_type(Function function) {
  return function;
}

}  // namespace cuda
#pragma clang force_cuda_host_device end
