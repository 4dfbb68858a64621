// The arithmetic that all of Thrust's iterators share.
#pragma once

#include "traits.h"

#pragma clang force_cuda_host_device begin
namespace thrust::detail {

/// `Position` is an iterator or a number. `Self` adds operator* and raw(), and may replace
/// move_by() and steps_from().
template <class Self, class Position, class Value, class Reference, Side Where>
class IteratorBase {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_cv_t<Value>;
  using difference_type = Index;
  using reference = Reference;
  using pointer = Value*;
  static constexpr Side side = Where;

  IteratorBase() = default;
  explicit IteratorBase(Position position) : position_(position) {}

  const Position& base() const { return position_; }
  void move_by(Index steps) { position_ += steps; }
  Index steps_from(const Self& other) const { return position_ - other.base(); }

  Reference operator[](Index index) const { return *(static_cast<const Self&>(*this) + index); }

  friend Self& operator+=(Self& it, Index steps) { return it.move_by(steps), it; }
  friend Self& operator-=(Self& it, Index steps) { return it += -steps; }
  Self& operator++() { return static_cast<Self&>(*this) += 1; }
  Self& operator--() { return static_cast<Self&>(*this) -= 1; }
  Self operator++(int) { return ++*this - 1; }
  Self operator--(int) { return --*this + 1; }
  friend Self operator+(Self it, Index steps) { return it += steps; }
  friend Self operator+(Index steps, Self it) { return it += steps; }
  friend Self operator-(Self it, Index steps) { return it -= steps; }
  friend Index operator-(const Self& a, const Self& b) { return a.steps_from(b); }

  friend bool operator==(const Self& a, const Self& b) { return a - b == 0; }
  friend bool operator!=(const Self& a, const Self& b) { return a - b != 0; }
  friend bool operator<(const Self& a, const Self& b) { return a - b < 0; }
  friend bool operator>(const Self& a, const Self& b) { return a - b > 0; }
  friend bool operator<=(const Self& a, const Self& b) { return a - b <= 0; }
  friend bool operator>=(const Self& a, const Self& b) { return a - b >= 0; }

 protected:
  Position position_{};
};

}  // namespace thrust::detail
#pragma clang force_cuda_host_device end
