// Thrust's fancy iterators.
#pragma once

#include "functional.h"
#include "iterator_base.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

template <class T, class System = use_default, class Traversal = use_default,
          class Step = use_default>
class counting_iterator : public detail::IteratorBase<counting_iterator<T, System, Traversal, Step>,
                                                      T, T, T, detail::Side::any> {
 public:
  counting_iterator() = default;
  explicit counting_iterator(T first) : counting_iterator::IteratorBase(first) {}

  T operator*() const { return this->position_; }
  T raw() const { return **this; }
  detail::Index steps_from(const counting_iterator& other) const {
    return static_cast<detail::Index>(**this) - static_cast<detail::Index>(*other);
  }
};
template <class T>
counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}

template <class T>
class constant_iterator
    : public detail::IteratorBase<constant_iterator<T>, detail::Index, T, T, detail::Side::any> {
 public:
  constant_iterator() = default;
  constant_iterator(T value, detail::Index index = 0)
      : constant_iterator::IteratorBase(index), value_(value) {}

  T operator*() const { return value_; }
  T raw() const { return value_; }

 private:
  T value_{};
};
template <class T>
constant_iterator<T> make_constant_iterator(T value, detail::Index index = 0) {
  return {value, index};
}

namespace detail {
struct Discarded {
  Discarded() = default;
  template <class T>
  Discarded(const T&) {}
};
}  // namespace detail

template <class System = use_default>
class discard_iterator
    : public detail::IteratorBase<discard_iterator<System>, detail::Index, detail::Discarded,
                                  detail::Discarded, detail::Side::any> {
 public:
  discard_iterator(detail::Index index = 0) : discard_iterator::IteratorBase(index) {}

  detail::Discarded operator*() const { return {}; }
  detail::Discarded raw() const { return {}; }
};
inline discard_iterator<> make_discard_iterator(detail::Index index = 0) { return index; }

namespace detail {
template <class Function, class It, class Reference>
using Transformed =
    OrDefault<Reference, std::decay_t<typename Call<Function, iterator_value_t<It>&>::Result>>;
}

template <class Function, class It, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::IteratorBase<
          transform_iterator<Function, It, Reference, Value>, It,
          detail::OrDefault<Value, std::decay_t<detail::Transformed<Function, It, Reference>>>,
          detail::Transformed<Function, It, Reference>, detail::side_of<It>> {
  using Result = detail::Transformed<Function, It, Reference>;

 public:
  transform_iterator() = default;
  transform_iterator(It place, Function function = {})
      : transform_iterator::IteratorBase(place), function_(function) {}
  transform_iterator(const transform_iterator&) = default;
  /// A lambda cannot be assigned, so the function is constructed anew.
  transform_iterator& operator=(const transform_iterator& other) {
    if (this == &other) return *this;
    this->~transform_iterator();
    return *new (this) transform_iterator(other);
  }

  Result operator*() const {
    iterator_value_t<It> item = *this->position_;
    return function_(item);
  }
  Result raw() const {
    iterator_value_t<It> item = detail::raw(this->position_);
    return function_(item);
  }
  Function functor() const { return function_; }

 private:
  mutable Function function_;
};
template <class It, class Function>
transform_iterator<Function, It> make_transform_iterator(It place, Function function) {
  return {place, function};
}

namespace detail {
template <class Function, class It>
struct TransformingOutput {
  Function function;
  It place;

  template <class T>
  void operator=(const T& value) {
    detail::raw(place) = function(value);
  }
};
}  // namespace detail

template <class Function, class It>
class transform_output_iterator
    : public detail::IteratorBase<transform_output_iterator<Function, It>, It, void,
                                  detail::TransformingOutput<Function, It>, detail::side_of<It>> {
 public:
  transform_output_iterator(It place, Function function)
      : transform_output_iterator::IteratorBase(place), function_(function) {}

  detail::TransformingOutput<Function, It> operator*() const {
    return {function_, this->position_};
  }
  auto raw() const { return **this; }

 private:
  Function function_;
};
template <class It, class Function>
transform_output_iterator<Function, It> make_transform_output_iterator(It place,
                                                                       Function function) {
  return {place, function};
}

template <class Items, class Indices>
class permutation_iterator
    : public detail::IteratorBase<permutation_iterator<Items, Indices>, Indices,
                                  iterator_value_t<Items>, iterator_reference_t<Items>,
                                  detail::side_of<Items, Indices>> {
 public:
  permutation_iterator() = default;
  permutation_iterator(Items items, Indices indices)
      : permutation_iterator::IteratorBase(indices), items_(items) {}

  iterator_reference_t<Items> operator*() const {
    return *(items_ + static_cast<iterator_value_t<Indices>>(*this->position_));
  }
  decltype(auto) raw() const { return detail::at(items_, detail::raw(this->position_)); }

 private:
  Items items_;
};
template <class Items, class Indices>
permutation_iterator<Items, Indices> make_permutation_iterator(Items items, Indices indices) {
  return {items, indices};
}

template <class It>
class reverse_iterator
    : public detail::IteratorBase<reverse_iterator<It>, It, iterator_value_t<It>,
                                  iterator_reference_t<It>, detail::side_of<It>> {
 public:
  reverse_iterator() = default;
  explicit reverse_iterator(It end) : reverse_iterator::IteratorBase(end) {}
  template <class Other, std::enable_if_t<std::is_convertible_v<Other, It>, int> = 0>
  reverse_iterator(const reverse_iterator<Other>& other) : reverse_iterator(It(other.base())) {}

  iterator_reference_t<It> operator*() const { return *(this->position_ - 1); }
  decltype(auto) raw() const { return detail::at(this->position_, -1); }
  void move_by(detail::Index steps) { this->position_ -= steps; }
  detail::Index steps_from(const reverse_iterator& other) const {
    return other.base() - this->base();
  }
};
template <class It>
reverse_iterator<It> make_reverse_iterator(It end) {
  return reverse_iterator<It>(end);
}

template <class Tuple>
class zip_iterator;

template <class... It>
class zip_iterator<tuple<It...>>
    : public detail::IteratorBase<zip_iterator<tuple<It...>>, tuple<It...>,
                                  tuple<iterator_value_t<It>...>,
                                  tuple<iterator_reference_t<It>...>, detail::side_of<It...>> {
 public:
  zip_iterator() = default;
  zip_iterator(tuple<It...> places) : zip_iterator::IteratorBase(places) {}
  template <class... Other, std::enable_if_t<(std::is_convertible_v<Other, It> && ...), int> = 0>
  zip_iterator(const zip_iterator<tuple<Other...>>& other)
      : zip_iterator(tuple<It...>(other.base())) {}

  const tuple<It...>& get_iterator_tuple() const { return this->position_; }

  auto operator*() const {
    return ::cuda::std::apply(
        [](const It&... places) { return tuple<iterator_reference_t<It>...>(*places...); },
        this->position_);
  }
  auto raw() const {
    return ::cuda::std::apply(
        [](const It&... places) {
          return tuple<detail::RawReference<It>...>(detail::raw(places)...);
        },
        this->position_);
  }
  void move_by(detail::Index steps) {
    ::cuda::std::apply([steps](It&... places) { ((places += steps), ...); }, this->position_);
  }
  detail::Index steps_from(const zip_iterator& other) const {
    return thrust::get<0>(this->base()) - thrust::get<0>(other.base());
  }
};
template <class... It>
zip_iterator(tuple<It...>) -> zip_iterator<tuple<It...>>;

template <class... It>
zip_iterator<tuple<It...>> make_zip_iterator(tuple<It...> places) {
  return places;
}
template <class... It>
zip_iterator<tuple<It...>> make_zip_iterator(It... places) {
  return tuple<It...>(places...);
}

}  // namespace thrust
#pragma clang force_cuda_host_device end
