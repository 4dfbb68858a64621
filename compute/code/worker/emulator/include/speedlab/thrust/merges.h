// The algorithms that walk two sorted ranges together: merging, and the operations on sets.
#pragma once

#include "sorts.h"

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {

/// Which items go to the output.
struct Kept {
  bool only_in_first;
  bool only_in_second;
  bool in_both;
  bool pairs_equal_items = true;  ///< A merge does not, and so keeps both of them.
};

template <class First, class Second, class Out, class Less>
Out walk_together(First a, First a_end, Second b, Second b_end, Out out, Less& is_less, Kept kept) {
  while (a != a_end || b != b_end) {
    if (a == a_end || (b != b_end && is_less(detail::raw(b), detail::raw(a)))) {
      if (kept.only_in_second) detail::raw(out++) = detail::raw(b);
      ++b;
      continue;
    }
    const bool is_in_both =
        kept.pairs_equal_items && b != b_end && !is_less(detail::raw(a), detail::raw(b));
    if (is_in_both ? kept.in_both : kept.only_in_first) detail::raw(out++) = detail::raw(a);
    ++a;
    if (is_in_both) ++b;
  }
  return out;
}

}  // namespace detail

#define SPEEDLAB_WALK(name, ...)                                                                \
  template <detail::Side Where, class First, class Second, class Out,                           \
            class Less = less<iterator_value_t<First>>>                                         \
  Out name(detail::Policy<Where> policy, First a, First a_end, Second b, Second b_end, Out out, \
           Less is_less = {}) {                                                                 \
    return detail::in_one_thread(policy, [=]() mutable {                                        \
      return detail::walk_together(a, a_end, b, b_end, out, is_less, {__VA_ARGS__});            \
    });                                                                                         \
  }                                                                                             \
  SPEEDLAB_WITHOUT_POLICY(name)
SPEEDLAB_WALK(merge, true, true, false, false)
SPEEDLAB_WALK(set_union, true, true, true)
SPEEDLAB_WALK(set_intersection, false, false, true)
SPEEDLAB_WALK(set_difference, true, false, false)
SPEEDLAB_WALK(set_symmetric_difference, true, true, false)
#undef SPEEDLAB_WALK

template <detail::Side Where, class First, class Second, class FirstValues, class SecondValues,
          class KeysOut, class ValuesOut, class Less = less<iterator_value_t<First>>>
pair<KeysOut, ValuesOut> merge_by_key(detail::Policy<Where> policy, First a, First a_end, Second b,
                                      Second b_end, FirstValues a_values, SecondValues b_values,
                                      KeysOut keys_out, ValuesOut values_out, Less is_less = {}) {
  const auto first = thrust::make_zip_iterator(a, a_values);
  const auto second = thrust::make_zip_iterator(b, b_values);
  const auto end =
      thrust::merge(policy, first, first + (a_end - a), second, second + (b_end - b),
                    thrust::make_zip_iterator(keys_out, values_out), detail::ByKey<Less>{is_less});
  return {thrust::get<0>(end.base()), thrust::get<1>(end.base())};
}
SPEEDLAB_WITHOUT_POLICY(merge_by_key)

}  // namespace thrust
#pragma clang force_cuda_host_device end
