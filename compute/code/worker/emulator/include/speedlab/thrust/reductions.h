// The algorithms that combine a range into one value, or each run of equal keys into one.
#pragma once

#include "execution.h"
#include "iterators.h"

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {

/// The most items that are combined from left to right. A GPU combines them in a tree, which loses
/// far less of a float's precision, so longer ranges are halved. The host's Thrust never halves.
template <Side Where>
constexpr Index longest_chain = PTRDIFF_MAX;
template <>
inline constexpr Index longest_chain<Side::device> = 16;

/// Combines `count` items, of which there is at least one.
template <Side Where, class T, class In, class Operation>
T fold(const In& first, Index count, Operation& operation) {
  if (count > longest_chain<Where>) {
    const Index half = count / 2;
    T left = fold<Where, T>(first, half, operation);
    T right = fold<Where, T>(first + half, count - half, operation);
    return operation(left, right);
  }
  T total = detail::at(first, 0);
  for (Index i = 1; i < count; ++i) total = operation(total, detail::at(first, i));
  return total;
}

/// Combines `start` and any number of items.
template <Side Where, class In, class T, class Operation>
T fold_onto(T start, const In& first, Index count, Operation& operation) {
  if constexpr (Where == Side::host) {
    for (Index i = 0; i < count; ++i) start = operation(start, detail::at(first, i));
    return start;
  } else {
    using Total = std::decay_t<typename Call<Operation, T&, RawReference<In>>::Result>;
    if (count <= 0) return start;
    Total total = fold<Where, Total>(first, count, operation);
    return operation(start, total);
  }
}

/// Where the run of equal keys that begins at `start` ends.
template <class Keys, class Equal>
Index end_of_run(const Keys& keys, Index start, Index count, Equal& equal) {
  Index end = start + 1;
  while (end < count && equal(detail::at(keys, end - 1), detail::at(keys, end))) ++end;
  return end;
}

/// The first item that no other `beats`.
template <class It, class Beats>
It best_of(It first, Index count, Beats beats) {
  Index best = 0;
  for (Index i = 1; i < count; ++i)
    if (beats(detail::at(first, i), detail::at(first, best))) best = i;
  return first + best;
}

}  // namespace detail

template <detail::Side Where, class In, class T = iterator_value_t<In>, class Operation = plus<T>>
T reduce(detail::Policy<Where> policy, In first, In last, T start = T(), Operation operation = {}) {
  return detail::in_one_thread(policy, [=]() mutable {
    return detail::fold_onto<Where>(start, first, last - first, operation);
  });
}
template <detail::Side Where, class In, class Function, class T, class Operation>
T transform_reduce(detail::Policy<Where> policy, In first, In last, Function function, T start,
                   Operation operation) {
  const auto results = thrust::make_transform_iterator(first, function);
  return thrust::reduce(policy, results, results + (last - first), start, operation);
}
template <detail::Side Where, class In, class Other, class T, class Add = plus<T>,
          class Multiply = multiplies<T>>
T inner_product(detail::Policy<Where> policy, In first, In last, Other other, T start, Add add = {},
                Multiply multiply = {}) {
  const auto both = thrust::make_zip_iterator(first, other);
  return thrust::transform_reduce(policy, both, both + (last - first),
                                  thrust::make_zip_function(multiply), start, add);
}

template <detail::Side Where, class In, class Test>
detail::Index count_if(detail::Policy<Where> policy, In first, In last, Test test) {
  return detail::in_one_thread(policy, [=]() mutable {
    detail::Index found = 0;
    for (; first != last; ++first) found += test(detail::raw(first)) ? 1 : 0;
    return found;
  });
}
template <detail::Side Where, class In, class T>
detail::Index count(detail::Policy<Where> policy, In first, In last, T value) {
  return thrust::count_if(policy, first, last, detail::EqualTo<T>{value});
}

template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
It min_element(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  return detail::in_one_thread(policy,
                               [=] { return detail::best_of(first, last - first, is_less); });
}
template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
It max_element(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  return thrust::min_element(policy, first, last,
                             [=](auto&& a, auto&& b) mutable { return is_less(b, a); });
}
template <detail::Side Where, class It, class Less = less<iterator_value_t<It>>>
pair<It, It> minmax_element(detail::Policy<Where> policy, It first, It last, Less is_less = {}) {
  return {thrust::min_element(policy, first, last, is_less),
          thrust::max_element(policy, first, last, is_less)};
}

template <detail::Side Where, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal = equal_to<iterator_value_t<Keys>>, class Operation = plus<>>
pair<KeysOut, ValuesOut> reduce_by_key(detail::Policy<Where> policy, Keys first, Keys last,
                                       Values values, KeysOut keys_out, ValuesOut values_out,
                                       Equal equal = {}, Operation operation = {}) {
  using Value = iterator_value_t<Values>;
  using Total = std::decay_t<typename detail::Call<Operation, Value&, Value&>::Result>;
  return detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index start = 0, end = 0; start < last - first; start = end) {
      end = detail::end_of_run(first, start, last - first, equal);
      detail::raw(values_out++) =
          detail::fold<Where, Total>(values + start, end - start, operation);
      detail::raw(keys_out++) = detail::at(first, start);
    }
    return thrust::make_pair(keys_out, values_out);
  });
}

SPEEDLAB_WITHOUT_POLICY(reduce)
SPEEDLAB_WITHOUT_POLICY(transform_reduce)
SPEEDLAB_WITHOUT_POLICY(inner_product)
SPEEDLAB_WITHOUT_POLICY(count_if)
SPEEDLAB_WITHOUT_POLICY(count)
SPEEDLAB_WITHOUT_POLICY(min_element)
SPEEDLAB_WITHOUT_POLICY(max_element)
SPEEDLAB_WITHOUT_POLICY(minmax_element)
SPEEDLAB_WITHOUT_POLICY(reduce_by_key)

}  // namespace thrust
#pragma clang force_cuda_host_device end
