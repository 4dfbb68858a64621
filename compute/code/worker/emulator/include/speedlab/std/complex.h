// Complex numbers for Thrust and libcu++. A kernel cannot call the host library's.
#pragma once

#include <complex>

#include "basics.h"

#pragma clang force_cuda_host_device begin
namespace cuda::std {

template <class T>
class alignas(2 * sizeof(T)) complex {
 public:
  using value_type = T;

  complex() = default;
  constexpr complex(T real, T imag = 0) : real_(real), imag_(imag) {}
  template <class U>
  constexpr complex(const complex<U>& z) : real_(z.real()), imag_(z.imag()) {}
  template <class U>
  constexpr complex(const ::std::complex<U>& z) : real_(z.real()), imag_(z.imag()) {}
  constexpr operator ::std::complex<T>() const { return {real_, imag_}; }

  constexpr T real() const { return real_; }
  constexpr T imag() const { return imag_; }
  constexpr void real(T value) { real_ = value; }
  constexpr void imag(T value) { imag_ = value; }

  // As friends, these also take a real number or a device_reference on either side.
  friend constexpr complex operator+(complex z) { return z; }
  friend constexpr complex operator-(complex z) { return {-z.real_, -z.imag_}; }
  friend constexpr complex operator+(complex a, complex b) {
    return {a.real_ + b.real_, a.imag_ + b.imag_};
  }
  friend constexpr complex operator-(complex a, complex b) {
    return {a.real_ - b.real_, a.imag_ - b.imag_};
  }
  friend constexpr complex operator*(complex a, complex b) {
    return {a.real_ * b.real_ - a.imag_ * b.imag_, a.real_ * b.imag_ + a.imag_ * b.real_};
  }
  /// Dividing by the larger part first keeps the squares from overflowing.
  friend complex operator/(complex a, complex b) {
    if (::fabs(b.real_) < ::fabs(b.imag_))
      return complex(a.imag_, -a.real_) / complex(b.imag_, -b.real_);
    const T ratio = b.imag_ / b.real_;
    const T divisor = b.real_ + b.imag_ * ratio;
    return {(a.real_ + a.imag_ * ratio) / divisor, (a.imag_ - a.real_ * ratio) / divisor};
  }
  friend constexpr bool operator==(complex a, complex b) {
    return a.real_ == b.real_ && a.imag_ == b.imag_;
  }
  friend constexpr bool operator!=(complex a, complex b) { return !(a == b); }
  constexpr complex& operator+=(complex z) { return *this = *this + z; }
  constexpr complex& operator-=(complex z) { return *this = *this - z; }
  constexpr complex& operator*=(complex z) { return *this = *this * z; }
  complex& operator/=(complex z) { return *this = *this / z; }

  friend ::std::ostream& operator<<(::std::ostream& stream, complex z) {
    return stream << ::std::complex<T>(z.real_, z.imag_);
  }

 private:
  T real_;
  T imag_;
};

// The functions below would hide the real numbers' of the same names.
using ::std::abs, ::std::cos, ::std::cosh, ::std::exp, ::std::log, ::std::log10, ::std::pow;
using ::std::sin, ::std::sinh, ::std::sqrt, ::std::tan, ::std::tanh;

template <class T>
constexpr T real(complex<T> z) {
  return z.real();
}
template <class T>
constexpr T imag(complex<T> z) {
  return z.imag();
}
template <class T>
constexpr T norm(complex<T> z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
constexpr complex<T> conj(complex<T> z) {
  return {z.real(), -z.imag()};
}
template <class T>
T abs(complex<T> z) {
  return ::hypot(z.real(), z.imag());
}
template <class T>
T arg(complex<T> z) {
  return ::atan2(z.imag(), z.real());
}
template <class T, class U = T>
complex<common_type_t<T, U>> polar(T length, U angle = 0) {
  return complex<common_type_t<T, U>>(length * ::cos(angle), length * ::sin(angle));
}

template <class T>
complex<T> exp(complex<T> z) {
  return std::polar<T>(::exp(z.real()), z.imag());
}
template <class T>
complex<T> log(complex<T> z) {
  return complex<T>(::log(abs(z)), arg(z));
}
template <class T>
complex<T> log10(complex<T> z) {
  return log(z) / T(M_LN10);
}
template <class T>
complex<T> sqrt(complex<T> z) {
  if (z == T(0)) return z;
  const T larger = ::sqrt((abs(z) + ::fabs(z.real())) / 2);
  if (z.real() >= 0) return {larger, z.imag() / (2 * larger)};
  return complex<T>(::fabs(z.imag()) / (2 * larger), ::copysign(larger, z.imag()));
}
template <class T, class Power>
complex<T> pow(complex<T> z, Power power) {
  if (z == T(0)) return complex<T>(power) == T(0) ? 1 : 0;
  return exp(log(z) * complex<T>(power));
}
template <class T>
complex<T> pow(T base, complex<T> power) {
  return pow(complex<T>(base), power);
}

template <class T>
complex<T> sinh(complex<T> z) {
  return complex<T>(::sinh(z.real()) * ::cos(z.imag()), ::cosh(z.real()) * ::sin(z.imag()));
}
template <class T>
complex<T> cosh(complex<T> z) {
  return complex<T>(::cosh(z.real()) * ::cos(z.imag()), ::sinh(z.real()) * ::sin(z.imag()));
}
template <class T>
complex<T> tanh(complex<T> z) {
  return sinh(z) / cosh(z);
}
template <class T>
complex<T> sin(complex<T> z) {
  return sinh(z * complex<T>(0, 1)) * complex<T>(0, -1);
}
template <class T>
complex<T> cos(complex<T> z) {
  return cosh(z * complex<T>(0, 1));
}
template <class T>
complex<T> tan(complex<T> z) {
  return sin(z) / cos(z);
}

}  // namespace cuda::std
#pragma clang force_cuda_host_device end

namespace thrust {
using ::cuda::std::abs, ::cuda::std::arg, ::cuda::std::complex, ::cuda::std::conj, ::cuda::std::cos;
using ::cuda::std::cosh, ::cuda::std::exp, ::cuda::std::log, ::cuda::std::log10, ::cuda::std::norm;
using ::cuda::std::polar, ::cuda::std::pow, ::cuda::std::sin, ::cuda::std::sinh, ::cuda::std::sqrt;
using ::cuda::std::tan, ::cuda::std::tanh;
}  // namespace thrust
