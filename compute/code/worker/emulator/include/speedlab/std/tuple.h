// Tuples and pairs for libcu++ and Thrust. A kernel cannot assign the host library's.
#pragma once

#include "basics.h"

#pragma clang force_cuda_host_device begin
namespace cuda::std {

template <class A, class B>
struct pair {
  using first_type = A;
  using second_type = B;

  A first{};
  B second{};

  pair() = default;
  constexpr pair(const A& a, const B& b) : first(a), second(b) {}
  template <class C, class D>
  constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
  template <class C, class D>
  constexpr pair(const ::std::pair<C, D>& other) : first(other.first), second(other.second) {}
};

template <class A, class B>
constexpr pair<A, B> make_pair(A a, B b) {
  return {a, b};
}

namespace tuple_parts {

template <size_t Place, class T>
struct Item {
  T value{};
};

/// Assigning to a tuple of references assigns to what they refer to.
template <size_t Place, class T>
struct Item<Place, T&> {
  T& value;

  constexpr Item(T& target) : value(target) {}
  Item(const Item&) = default;
  // NOLINTNEXTLINE(modernize-use-equals-default): the default is deleted for a reference.
  constexpr Item& operator=(const Item& other) {
    value = other.value;
    return *this;
  }
};

template <class Places, class... T>
struct Items;

template <size_t... Place, class... T>
struct Items<index_sequence<Place...>, T...> : Item<Place, T>... {
  Items() = default;
  template <class... U>
  constexpr Items(in_place_t, U&&... values)
      : Item<Place, T>{static_cast<T>(static_cast<U&&>(values))}... {}
  template <class... U>
  constexpr Items(const Items<index_sequence<Place...>, U...>& other)
      : Items(in_place_t{}, static_cast<const Item<Place, U>&>(other).value...) {}

  template <class... U>
  constexpr void assign(const Items<index_sequence<Place...>, U...>& other) {
    ((Item<Place, T>::value = static_cast<const Item<Place, U>&>(other).value), ...);
  }
};

}  // namespace tuple_parts

template <class... T>
struct tuple : tuple_parts::Items<index_sequence_for<T...>, T...> {
  using Items = tuple_parts::Items<index_sequence_for<T...>, T...>;

  tuple() = default;
  template <class... U, enable_if_t<(is_convertible_v<U, T> && ...), int> = 0>
  constexpr tuple(U&&... values) : Items(in_place_t{}, static_cast<U&&>(values)...) {}
  template <class... U, enable_if_t<(is_convertible_v<const U&, T> && ...), int> = 0>
  constexpr tuple(const tuple<U...>& other) : Items(other) {}
  template <class A, class B>
  constexpr tuple(const pair<A, B>& other) : Items(in_place_t{}, other.first, other.second) {}

  template <class... U>
  constexpr tuple& operator=(const tuple<U...>& other) {
    this->assign(other);
    return *this;
  }
  template <class A, class B>
  constexpr tuple& operator=(const pair<A, B>& other) {
    return *this = tuple<A, B>(other);
  }
};

template <class... T>
tuple(T...) -> tuple<T...>;

template <class... T>
constexpr tuple<T...> make_tuple(T... values) {
  return {values...};
}
template <class... T>
constexpr tuple<T&...> tie(T&... targets) {
  return {targets...};
}

using ::std::get;
template <size_t Place, class T>
constexpr T& get(tuple_parts::Item<Place, T>& item) {
  return item.value;
}
template <size_t Place, class T>
constexpr const T& get(const tuple_parts::Item<Place, T>& item) {
  return item.value;
}
template <size_t Place, class T>
constexpr T&& get(tuple_parts::Item<Place, T>&& item) {
  return static_cast<T&&>(item.value);
}

template <size_t Place, class A, class B>
constexpr auto& get(pair<A, B>& both) {
  return std::get<Place>(std::tie(both.first, both.second));
}
template <size_t Place, class A, class B>
constexpr auto& get(const pair<A, B>& both) {
  return std::get<Place>(std::tie(both.first, both.second));
}
template <size_t Place, class A, class B>
constexpr auto&& get(pair<A, B>&& both) {
  return ::std::move(std::get<Place>(both));
}

namespace tuple_parts {

template <class Function, class Tuple, size_t... Place>
constexpr decltype(auto) call(Function& function, Tuple& items, index_sequence<Place...>) {
  return function(std::get<Place>(items)...);
}

template <class A, class B, size_t... Place>
constexpr bool are_equal(const A& a, const B& b, index_sequence<Place...>) {
  return ((std::get<Place>(a) == std::get<Place>(b)) && ...);
}

template <class A, class B, size_t... Place>
constexpr bool is_less(const A& a, const B& b, index_sequence<Place...>) {
  bool less = false;
  (void)(((less = std::get<Place>(a) < std::get<Place>(b)) ||
          std::get<Place>(b) < std::get<Place>(a)) ||
         ...);
  return less;
}

}  // namespace tuple_parts

template <class Function, class Tuple>
constexpr decltype(auto) apply(Function&& function, Tuple&& items) {
  return tuple_parts::call(function, items,
                           make_index_sequence<tuple_size<decay_t<Tuple>>::value>());
}

#define SPEEDLAB_COMPARISON(sign, test, left, right, wanted)                     \
  template <class... A, class... B>                                              \
  constexpr bool operator sign(const tuple<A...>& a, const tuple<B...>& b) {     \
    return tuple_parts::test(left, right, index_sequence_for<A...>()) == wanted; \
  }                                                                              \
  template <class A, class B>                                                    \
  constexpr bool operator sign(const pair<A, B>& a, const pair<A, B>& b) {       \
    return tuple_parts::test(left, right, index_sequence<0, 1>()) == wanted;     \
  }
SPEEDLAB_COMPARISON(==, are_equal, a, b, true)
SPEEDLAB_COMPARISON(!=, are_equal, a, b, false)
SPEEDLAB_COMPARISON(<, is_less, a, b, true)
SPEEDLAB_COMPARISON(>, is_less, b, a, true)
SPEEDLAB_COMPARISON(<=, is_less, b, a, false)
SPEEDLAB_COMPARISON(>=, is_less, a, b, false)
#undef SPEEDLAB_COMPARISON

}  // namespace cuda::std
#pragma clang force_cuda_host_device end

template <class... T>
struct std::tuple_size<cuda::std::tuple<T...>> : std::integral_constant<std::size_t, sizeof...(T)> {
};
template <std::size_t Place, class... T>
struct std::tuple_element<Place, cuda::std::tuple<T...>> {
  using type = __type_pack_element<Place, T...>;
};
template <class A, class B>
struct std::tuple_size<cuda::std::pair<A, B>> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Place, class A, class B>
struct std::tuple_element<Place, cuda::std::pair<A, B>> : std::conditional<Place == 0, A, B> {};
