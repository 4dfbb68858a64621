// Sorting. Every sort is a merge sort, and so is stable.
#pragma once

#include "execution.h"
#include "iterators.h"

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {

/// Up to here an insertion sort is faster, and needs no scratch space.
constexpr Index short_range = 16;

template <class It, class Less>
void insertion_sort(const It& first, Index count, Less& is_less) {
  using T = iterator_value_t<It>;
  for (Index next = 1; next < count; ++next) {
    T item = detail::at(first, next);
    Index hole = next;
    for (; hole > 0; --hole) {
      T earlier = detail::at(first, hole - 1);
      if (!is_less(item, earlier)) break;
      detail::at(first, hole) = earlier;
    }
    detail::at(first, hole) = item;
  }
}

/// `spare` has room for half of the items.
template <class It, class T, class Less>
void merge_sort(const It& first, Index count, T* spare, Less& is_less) {
  if (count <= short_range) return detail::insertion_sort(first, count, is_less);
  const Index half = count / 2;
  detail::merge_sort(first, half, spare, is_less);
  detail::merge_sort(first + half, count - half, spare, is_less);

  for (Index i = 0; i < half; ++i) new (spare + i) T(detail::at(first, i));
  Index left = 0;
  Index right = half;
  Index out = 0;
  while (left < half && right < count) {
    T item = detail::at(first, right);
    const bool right_goes_first = is_less(item, spare[left]);
    detail::at(first, out++) = right_goes_first ? item : spare[left];
    right += right_goes_first;
    left += !right_goes_first;
  }
  while (left < half) detail::at(first, out++) = spare[left++];
  for (Index i = 0; i < half; ++i) spare[i].~T();
}

/// Compares tuples of a key and a value by their keys.
template <class Compare>
struct ByKey {
  mutable Compare compare;

  template <class A, class B>
  bool operator()(A&& a, B&& b) const {
    return compare(thrust::get<0>(a), thrust::get<0>(b));
  }
};

}  // namespace detail

template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
void stable_sort(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  const detail::Index count = last - first;
  const detail::Scratch<iterator_value_t<It>, Where> scratch(count > detail::short_range ? count / 2
                                                                                         : 0);
  auto* const spare = scratch.items();
  detail::in_one_thread(policy,
                        [=]() mutable { detail::merge_sort(first, count, spare, is_less); });
}
template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
void sort(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  thrust::stable_sort(policy, first, last, is_less);
}

template <detail::Side Where, class Keys, class Values, class Less = less<iterator_value_t<Keys>>>
void stable_sort_by_key(detail::Policy<Where> policy, Keys first, Keys last, Values values,
                        Less is_less = {}) {
  const auto both = thrust::make_zip_iterator(first, values);
  thrust::stable_sort(policy, both, both + (last - first), detail::ByKey<Less>{is_less});
}
template <detail::Side Where, class Keys, class Values, class Less = less<iterator_value_t<Keys>>>
void sort_by_key(detail::Policy<Where> policy, Keys first, Keys last, Values values,
                 Less is_less = {}) {
  thrust::stable_sort_by_key(policy, first, last, values, is_less);
}

template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
It is_sorted_until(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  return detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index i = 1; i < last - first; ++i)
      if (is_less(detail::at(first, i), detail::at(first, i - 1))) return first + i;
    return last;
  });
}
template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
bool is_sorted(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  return thrust::is_sorted_until(policy, first, last, is_less) == last;
}

SPEEDLAB_WITHOUT_POLICY(stable_sort)
SPEEDLAB_WITHOUT_POLICY(sort)
SPEEDLAB_WITHOUT_POLICY(stable_sort_by_key)
SPEEDLAB_WITHOUT_POLICY(sort_by_key)
SPEEDLAB_WITHOUT_POLICY(is_sorted_until)
SPEEDLAB_WITHOUT_POLICY(is_sorted)

}  // namespace thrust
#pragma clang force_cuda_host_device end
