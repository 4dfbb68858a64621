// The algorithms that keep some items and drop or move the others. All keep the items' order.
#pragma once

#include "reductions.h"
#include "sorts.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

template <detail::Side Where, class In, class Stencil, class Passed, class Failed, class Test>
pair<Passed, Failed> stable_partition_copy(detail::Policy<Where> policy, In first, In last,
                                           Stencil stencil, Passed passed, Failed failed,
                                           Test test) {
  return detail::in_one_thread(policy, [=]() mutable {
    for (; first != last; ++first, ++stencil) {
      if (test(detail::raw(stencil))) {
        detail::raw(passed++) = detail::raw(first);
      } else {
        detail::raw(failed++) = detail::raw(first);
      }
    }
    return thrust::make_pair(passed, failed);
  });
}
template <detail::Side Where, class In, class Passed, class Failed, class Test>
pair<Passed, Failed> stable_partition_copy(detail::Policy<Where> policy, In first, In last,
                                           Passed passed, Failed failed, Test test) {
  return thrust::stable_partition_copy(policy, first, last, first, passed, failed, test);
}
template <detail::Side Where, class... Arguments>
auto partition_copy(detail::Policy<Where> policy, Arguments... arguments) {
  return thrust::stable_partition_copy(policy, arguments...);
}

template <detail::Side Where, class It, class Stencil, class Test>
It stable_partition(detail::Policy<Where> policy, It first, It last, Stencil stencil, Test test) {
  const detail::Scratch<iterator_value_t<It>, Where> scratch(last - first);
  auto* const failed = scratch.items();
  return detail::in_one_thread(policy, [=]() mutable {
    using T = iterator_value_t<It>;
    detail::Index passes = 0;
    detail::Index failures = 0;
    for (detail::Index i = 0; i < last - first; ++i) {
      if (test(detail::at(stencil, i))) {
        detail::at(first, passes++) = detail::at(first, i);
      } else {
        new (failed + failures++) T(detail::at(first, i));
      }
    }
    for (detail::Index i = 0; i < failures; ++i) {
      detail::at(first, passes + i) = failed[i];
      failed[i].~T();
    }
    return first + passes;
  });
}
template <detail::Side Where, class It, class Test>
It stable_partition(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::stable_partition(policy, first, last, first, test);
}
template <detail::Side Where, class... Arguments>
auto partition(detail::Policy<Where> policy, Arguments... arguments) {
  return thrust::stable_partition(policy, arguments...);
}

template <detail::Side Where, class In, class Stencil, class Out, class Test>
Out copy_if(detail::Policy<Where> policy, In first, In last, Stencil stencil, Out out, Test test) {
  return thrust::stable_partition_copy(policy, first, last, stencil, out, discard_iterator<>(),
                                       test)
      .first;
}
template <detail::Side Where, class In, class Out, class Test>
Out copy_if(detail::Policy<Where> policy, In first, In last, Out out, Test test) {
  return thrust::copy_if(policy, first, last, first, out, test);
}

template <detail::Side Where, class In, class Stencil, class Out, class Test>
Out remove_copy_if(detail::Policy<Where> policy, In first, In last, Stencil stencil, Out out,
                   Test test) {
  return thrust::copy_if(policy, first, last, stencil, out, thrust::not_fn(test));
}
template <detail::Side Where, class In, class Out, class Test>
Out remove_copy_if(detail::Policy<Where> policy, In first, In last, Out out, Test test) {
  return thrust::remove_copy_if(policy, first, last, first, out, test);
}
template <detail::Side Where, class In, class Out, class T>
Out remove_copy(detail::Policy<Where> policy, In first, In last, Out out, T value) {
  return thrust::remove_copy_if(policy, first, last, out, detail::EqualTo<T>{value});
}
template <detail::Side Where, class It, class Stencil, class Test>
It remove_if(detail::Policy<Where> policy, It first, It last, Stencil stencil, Test test) {
  return thrust::remove_copy_if(policy, first, last, stencil, first, test);
}
template <detail::Side Where, class It, class Test>
It remove_if(detail::Policy<Where> policy, It first, It last, Test test) {
  return thrust::remove_copy_if(policy, first, last, first, test);
}
template <detail::Side Where, class It, class T>
It remove(detail::Policy<Where> policy, It first, It last, T value) {
  return thrust::remove_copy(policy, first, last, first, value);
}

template <detail::Side Where, class In, class Out, class Equal = equal_to<iterator_value_t<In>>>
Out unique_copy(detail::Policy<Where> policy, In first, In last, Out out, Equal equal = {}) {
  return detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index run = 0, end = 0; run < last - first; run = end) {
      end = detail::end_of_run(first, run, last - first, equal);
      detail::raw(out++) = detail::at(first, run);
    }
    return out;
  });
}
template <detail::Side Where, class It, class Equal = equal_to<iterator_value_t<It>>>
It unique(detail::Policy<Where> policy, It first, It last, Equal equal = {}) {
  return thrust::unique_copy(policy, first, last, first, equal);
}
template <detail::Side Where, class It, class Equal = equal_to<iterator_value_t<It>>>
detail::Index unique_count(detail::Policy<Where> policy, It first, It last, Equal equal = {}) {
  return thrust::unique_copy(policy, first, last, discard_iterator<>(), equal).base();
}

template <detail::Side Where, class Keys, class Values, class KeysOut, class ValuesOut,
          class Equal = equal_to<iterator_value_t<Keys>>>
pair<KeysOut, ValuesOut> unique_by_key_copy(detail::Policy<Where> policy, Keys first, Keys last,
                                            Values values, KeysOut keys_out, ValuesOut values_out,
                                            Equal equal = {}) {
  const auto both = thrust::make_zip_iterator(first, values);
  const auto end = thrust::unique_copy(policy, both, both + (last - first),
                                       thrust::make_zip_iterator(keys_out, values_out),
                                       detail::ByKey<Equal>{equal});
  return {thrust::get<0>(end.base()), thrust::get<1>(end.base())};
}
template <detail::Side Where, class Keys, class Values,
          class Equal = equal_to<iterator_value_t<Keys>>>
pair<Keys, Values> unique_by_key(detail::Policy<Where> policy, Keys first, Keys last, Values values,
                                 Equal equal = {}) {
  return thrust::unique_by_key_copy(policy, first, last, values, first, values, equal);
}

SPEEDLAB_WITHOUT_POLICY(stable_partition_copy)
SPEEDLAB_WITHOUT_POLICY(partition_copy)
SPEEDLAB_WITHOUT_POLICY(stable_partition)
SPEEDLAB_WITHOUT_POLICY(partition)
SPEEDLAB_WITHOUT_POLICY(copy_if)
SPEEDLAB_WITHOUT_POLICY(remove_copy_if)
SPEEDLAB_WITHOUT_POLICY(remove_copy)
SPEEDLAB_WITHOUT_POLICY(remove_if)
SPEEDLAB_WITHOUT_POLICY(remove)
SPEEDLAB_WITHOUT_POLICY(unique_copy)
SPEEDLAB_WITHOUT_POLICY(unique)
SPEEDLAB_WITHOUT_POLICY(unique_count)
SPEEDLAB_WITHOUT_POLICY(unique_by_key_copy)
SPEEDLAB_WITHOUT_POLICY(unique_by_key)

}  // namespace thrust
#pragma clang force_cuda_host_device end
