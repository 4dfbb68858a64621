// The algorithms that look for an item, one by one or by halving a sorted range.
#pragma once

#include "transforms.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

template <detail::Side Where, class It, class Test>
It find_if(detail::Policy<Where> policy, It first, It last, Test test) {
  return detail::in_one_thread(policy, [=]() mutable {
    while (first != last && !test(detail::raw(first))) ++first;
    return first;
  });
}
template <detail::Side Where, class It, class Test>
It find_if_not(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::find_if(policy, first, last, thrust::not_fn(test));
}
template <detail::Side Where, class It, class T>
It find(detail::Policy<Where> policy, It first, It last, T value) {
  return thrust::find_if(policy, first, last, detail::EqualTo<T>{value});
}

template <detail::Side Where, class It, class Test>
bool all_of(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::find_if_not(policy, first, last, test) == last;
}
template <detail::Side Where, class It, class Test>
bool any_of(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::find_if(policy, first, last, test) != last;
}
template <detail::Side Where, class It, class Test>
bool none_of(detail::Policy<Where> policy, It first, It last, Test test) {
  return !thrust::any_of(policy, first, last, test);
}

template <detail::Side Where, class It, class Test>
It partition_point(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::find_if_not(policy, first, last, test);
}
template <detail::Side Where, class It, class Test>
bool is_partitioned(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::none_of(policy, thrust::find_if_not(policy, first, last, test), last, test);
}

template <detail::Side Where, class It, class Other, class Equal = equal_to<>>
pair<It, Other> mismatch(detail::Policy<Where> policy, It first, It last, Other other,
                         Equal equal = {}) {
  const auto both = thrust::make_zip_iterator(first, other);
  const detail::Index same =
      thrust::find_if_not(policy, both, both + (last - first), thrust::make_zip_function(equal)) -
      both;
  return {first + same, other + same};
}
template <detail::Side Where, class It, class Other, class Equal = equal_to<>>
bool equal(detail::Policy<Where> policy, It first, It last, Other other, Equal is_equal = {}) {
  return thrust::mismatch(policy, first, last, other, is_equal).first == last;
}

namespace detail {

template <class It, class Less>
struct SortedRange {
  It first;
  Index count;
  Less is_less;

  /// How many items at the start pass the test.
  template <class Test>
  Index count_while(Test test) {
    Index low = 0;
    for (Index high = count; low < high;) {
      const Index middle = low + (high - low) / 2;
      if (test(detail::at(first, middle))) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
  template <class T>
  Index lower_bound(const T& value) {
    return count_while([&](auto&& item) { return is_less(item, value); });
  }
  template <class T>
  Index upper_bound(const T& value) {
    return count_while([&](auto&& item) { return !is_less(value, item); });
  }
  template <class T>
  bool binary_search(const T& value) {
    const Index place = lower_bound(value);
    return place < count && !is_less(value, detail::at(first, place));
  }
};

template <class It>
It as_result(It first, Index place) {
  return first + place;
}
template <class It>
bool as_result(It, bool is_found) {
  return is_found;
}

}  // namespace detail

// Each search takes one value, or a range of values and a range for the results.
#define SPEEDLAB_SEARCH(name)                                                                 \
  template <detail::Side Where, class It, class T, class Less = less<>>                       \
  auto name(detail::Policy<Where> policy, It first, It last, T value, Less is_less = {}) {    \
    detail::SortedRange<It, Less> range{first, last - first, is_less};                        \
    return detail::as_result(                                                                 \
        first, detail::in_one_thread(policy, [=]() mutable { return range.name(value); }));   \
  }                                                                                           \
  template <detail::Side Where, class It, class Values, class Out, class Less = less<>>       \
  Out name(detail::Policy<Where> policy, It first, It last, Values values, Values values_end, \
           Out out, Less is_less = {}) {                                                      \
    detail::SortedRange<It, Less> range{first, last - first, is_less};                        \
    return thrust::transform(policy, values, values_end, out,                                 \
                             [=](const auto& value) mutable { return range.name(value); });   \
  }                                                                                           \
  SPEEDLAB_WITHOUT_POLICY(name)
SPEEDLAB_SEARCH(lower_bound)
SPEEDLAB_SEARCH(upper_bound)
SPEEDLAB_SEARCH(binary_search)
#undef SPEEDLAB_SEARCH

template <detail::Side Where, class It, class T, class Less = less<>>
pair<It, It> equal_range(detail::Policy<Where> policy, It first, It last, T value,
                         Less is_less = {}) {
  return {thrust::lower_bound(policy, first, last, value, is_less),
          thrust::upper_bound(policy, first, last, value, is_less)};
}

SPEEDLAB_WITHOUT_POLICY(find_if)
SPEEDLAB_WITHOUT_POLICY(find_if_not)
SPEEDLAB_WITHOUT_POLICY(find)
SPEEDLAB_WITHOUT_POLICY(all_of)
SPEEDLAB_WITHOUT_POLICY(any_of)
SPEEDLAB_WITHOUT_POLICY(none_of)
SPEEDLAB_WITHOUT_POLICY(partition_point)
SPEEDLAB_WITHOUT_POLICY(is_partitioned)
SPEEDLAB_WITHOUT_POLICY(mismatch)
SPEEDLAB_WITHOUT_POLICY(equal)
SPEEDLAB_WITHOUT_POLICY(equal_range)

}  // namespace thrust
#pragma clang force_cuda_host_device end
