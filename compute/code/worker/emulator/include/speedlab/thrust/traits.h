// What Thrust's algorithms need to know of an iterator: on which side its items are, and how to
// reach one without a device_reference in between.
#pragma once

#include <algorithm>
#include <iterator>
#include <new>

#include "../std/tuple.h"

#define THRUST_MAJOR_VERSION 3
#define THRUST_MINOR_VERSION 0
#define THRUST_SUBMINOR_VERSION 1
#define THRUST_PATCH_NUMBER 0
#define THRUST_VERSION 300001
#define THRUST_CPP_DIALECT (__cplusplus / 100)

#pragma clang force_cuda_host_device begin
namespace thrust {

using ::cuda::std::get, ::cuda::std::make_pair, ::cuda::std::make_tuple, ::cuda::std::pair;
using ::cuda::std::swap, ::cuda::std::tie, ::cuda::std::tuple;
using std::advance, std::distance, std::iterator_traits, std::max, std::min, std::next, std::prev;
using std::numeric_limits, std::tuple_element, std::tuple_size;

template <class It>
using iterator_value_t = typename iterator_traits<It>::value_type;
template <class It>
using iterator_reference_t = typename iterator_traits<It>::reference;
template <class It>
using iterator_difference_t = typename iterator_traits<It>::difference_type;
template <class It>
struct iterator_value {
  using type = iterator_value_t<It>;
};
template <class It>
struct iterator_reference {
  using type = iterator_reference_t<It>;
};
template <class It>
struct iterator_difference {
  using type = iterator_difference_t<It>;
};

struct use_default {};

namespace detail {

using Index = std::ptrdiff_t;

/// A counting iterator is on any side. Of several iterators' sides, the last in this list counts.
enum class Side { any, host, device };

template <class T, class = void>
constexpr bool is_iterator = false;
template <class T>
constexpr bool is_iterator<T, std::void_t<typename iterator_traits<T>::iterator_category>> = true;

template <class T, class = void>
constexpr bool is_thrust_iterator = false;
template <class T>
constexpr bool
    is_thrust_iterator<T, std::enable_if_t<std::is_same_v<decltype(T::side), const Side>>> = true;

template <class T>
constexpr Side side_of_one() {
  if constexpr (is_thrust_iterator<T>) return T::side;
  return is_iterator<T> ? Side::host : Side::any;
}
template <class... T>
constexpr Side side_of = std::max({side_of_one<T>()...});

/// The item itself, which only code on its side may touch.
template <class It>
decltype(auto) raw(It&& place) {
  if constexpr (is_thrust_iterator<std::decay_t<It>>) {
    return place.raw();
  } else {
    return *place;
  }
}
template <class It>
decltype(auto) at(const It& first, Index index) {
  return detail::raw(first + index);
}

template <class It>
using RawReference = decltype(detail::raw(std::declval<const It&>()));

/// The call is looked up outside any function, where a __device__ functor is no error.
template <class Function, class... Arguments>
struct Call {
  using Result = decltype(std::declval<Function&>()(std::declval<Arguments>()...));
};

template <class Given, class Default>
using OrDefault = std::conditional_t<std::is_same_v<Given, use_default>, Default, Given>;

template <class T>
using IfIterator = std::enable_if_t<is_iterator<T>, int>;

}  // namespace detail
}  // namespace thrust
#pragma clang force_cuda_host_device end
