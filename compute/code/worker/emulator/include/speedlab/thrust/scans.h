// Prefix sums and their inverse. All may write over their input.
#pragma once

#include "reductions.h"

#pragma clang force_cuda_host_device begin
namespace thrust {
namespace detail {

/// Scans at least one item, of which `before` precedes the first. It gives their total without
/// `before`, from which the caller makes the next range's start as a tree would.
template <Side Where, bool Inclusive, class T, class In, class Out, class Operation>
T scan_onto(T before, const In& first, Index count, const Out& out, Operation& operation) {
  if (count > longest_chain<Where>) {
    const Index half = count / 2;
    T left = scan_onto<Where, Inclusive, T>(before, first, half, out, operation);
    T right = scan_onto<Where, Inclusive, T>(operation(before, left), first + half, count - half,
                                             out + half, operation);
    return operation(left, right);
  }
  T total = before;
  for (Index i = 0; i < count; ++i) {
    T item = detail::at(first, i);
    total = i == 0 ? item : static_cast<T>(operation(total, item));
    T after = operation(before, item);
    detail::at(out, i) = Inclusive ? after : before;
    before = after;
  }
  return total;
}

template <Side Where, class In, class Out, class Operation>
void scan_from_first(const In& first, Index count, const Out& out, Operation& operation) {
  if (count <= 0) return;
  const iterator_value_t<In> start = detail::at(first, 0);
  detail::at(out, 0) = start;
  scan_onto<Where, true>(start, first + 1, count - 1, out + 1, operation);
}

}  // namespace detail

template <detail::Side Where, class In, class Out, class Operation = plus<>>
Out inclusive_scan(detail::Policy<Where> policy, In first, In last, Out out,
                   Operation operation = {}) {
  detail::in_one_thread(policy, [=]() mutable {
    detail::scan_from_first<Where>(first, last - first, out, operation);
  });
  return out + (last - first);
}
template <detail::Side Where, class In, class Out, class T, class Operation>
Out inclusive_scan(detail::Policy<Where> policy, In first, In last, Out out, T start,
                   Operation operation) {
  detail::in_one_thread(policy, [=]() mutable {
    detail::scan_onto<Where, true>(start, first, last - first, out, operation);
  });
  return out + (last - first);
}
template <detail::Side Where, class In, class Out, class T = iterator_value_t<In>,
          class Operation = plus<>>
Out exclusive_scan(detail::Policy<Where> policy, In first, In last, Out out, T start = T(),
                   Operation operation = {}) {
  detail::in_one_thread(policy, [=]() mutable {
    detail::scan_onto<Where, false>(start, first, last - first, out, operation);
  });
  return out + (last - first);
}

template <detail::Side Where, class In, class Out, class Function, class Operation>
Out transform_inclusive_scan(detail::Policy<Where> policy, In first, In last, Out out,
                             Function function, Operation operation) {
  const auto results = thrust::make_transform_iterator(first, function);
  return thrust::inclusive_scan(policy, results, results + (last - first), out, operation);
}
template <detail::Side Where, class In, class Out, class Function, class T, class Operation>
Out transform_exclusive_scan(detail::Policy<Where> policy, In first, In last, Out out,
                             Function function, T start, Operation operation) {
  const auto results = thrust::make_transform_iterator(first, function);
  return thrust::exclusive_scan(policy, results, results + (last - first), out, start, operation);
}

template <detail::Side Where, class Keys, class In, class Out, class Equal = equal_to<>,
          class Operation = plus<>>
Out inclusive_scan_by_key(detail::Policy<Where> policy, Keys first, Keys last, In values, Out out,
                          Equal equal = {}, Operation operation = {}) {
  detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index run = 0, end = 0; run < last - first; run = end) {
      end = detail::end_of_run(first, run, last - first, equal);
      detail::scan_from_first<Where>(values + run, end - run, out + run, operation);
    }
  });
  return out + (last - first);
}
template <detail::Side Where, class Keys, class In, class Out, class T = iterator_value_t<In>,
          class Equal = equal_to<>, class Operation = plus<>>
Out exclusive_scan_by_key(detail::Policy<Where> policy, Keys first, Keys last, In values, Out out,
                          T start = T(), Equal equal = {}, Operation operation = {}) {
  detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index run = 0, end = 0; run < last - first; run = end) {
      end = detail::end_of_run(first, run, last - first, equal);
      detail::scan_onto<Where, false>(start, values + run, end - run, out + run, operation);
    }
  });
  return out + (last - first);
}

template <detail::Side Where, class In, class Out, class Operation = minus<iterator_value_t<In>>>
Out adjacent_difference(detail::Policy<Where> policy, In first, In last, Out out,
                        Operation operation = {}) {
  detail::in_one_thread(policy, [=]() mutable {
    for (detail::Index i = last - first - 1; i > 0; --i)
      detail::at(out, i) = operation(detail::at(first, i), detail::at(first, i - 1));
    if (first != last) detail::raw(out) = detail::raw(first);
  });
  return out + (last - first);
}

SPEEDLAB_WITHOUT_POLICY(inclusive_scan)
SPEEDLAB_WITHOUT_POLICY(exclusive_scan)
SPEEDLAB_WITHOUT_POLICY(transform_inclusive_scan)
SPEEDLAB_WITHOUT_POLICY(transform_exclusive_scan)
SPEEDLAB_WITHOUT_POLICY(inclusive_scan_by_key)
SPEEDLAB_WITHOUT_POLICY(exclusive_scan_by_key)
SPEEDLAB_WITHOUT_POLICY(adjacent_difference)

}  // namespace thrust
#pragma clang force_cuda_host_device end
