// Reductions and scans over a tile or a coalesced group.
#pragma once

#include "../std/atomic.h"
#include "lanes.h"

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

// Each of these also says how it updates an atomic, and gives the atomic's earlier value.
#define SPEEDLAB_OPERATION(name, result, fetch)               \
  template <class T>                                          \
  struct name {                                               \
    T operator()(T a, T b) const { return result; }           \
    template <class Atomic>                                   \
    static T update(Atomic& atomic, T value) {                \
      return atomic.fetch(value, cuda::memory_order_relaxed); \
    }                                                         \
  };
SPEEDLAB_OPERATION(plus, a + b, fetch_add)
SPEEDLAB_OPERATION(less, b < a ? b : a, fetch_min)
SPEEDLAB_OPERATION(greater, a < b ? b : a, fetch_max)
SPEEDLAB_OPERATION(bit_and, (a & b), fetch_and)
SPEEDLAB_OPERATION(bit_or, a | b, fetch_or)
SPEEDLAB_OPERATION(bit_xor, a ^ b, fetch_xor)
#undef SPEEDLAB_OPERATION

template <class T, class Operation = plus<T>>
T inclusive_scan(const detail::LaneGroup& group, T value, Operation operation = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (distance <= group.thread_rank()) value = operation(earlier, value);
  }
  return value;
}

template <class T, class Operation = plus<T>>
T exclusive_scan(const detail::LaneGroup& group, T value, Operation operation = {}) {
  const T earlier = group.shfl_up(cooperative_groups::inclusive_scan(group, value, operation), 1);
  return group.thread_rank() == 0 ? T{} : earlier;
}

template <class T, class Operation>
T reduce(const detail::LaneGroup& group, T value, Operation operation) {
  return group.shfl(cooperative_groups::inclusive_scan(group, value, operation), group.size() - 1);
}

template <class Atomic, class T, class Operation>
void reduce_update_async(const detail::LaneGroup& group, Atomic&& atomic, T value,
                         Operation operation) {
  const T total = cooperative_groups::reduce(group, value, operation);
  if (group.thread_rank() == 0) Operation::update(atomic, total);
}

template <class Target, class T, class Operation>
void reduce_store_async(const detail::LaneGroup& group, Target&& target, T value,
                        Operation operation) {
  const T total = cooperative_groups::reduce(group, value, operation);
  if (group.thread_rank() != 0) return;
  if constexpr (std::is_pointer_v<std::decay_t<Target>>) {
    *target = total;
  } else {
    target.store(total, cuda::memory_order_relaxed);
  }
}

namespace detail {

/// Adds the group's total to `atomic`, and gives every thread what it held before.
template <class Atomic, class T, class Operation>
T add_total(const LaneGroup& group, Atomic& atomic, T value, Operation operation) {
  T total = cooperative_groups::reduce(group, value, operation);
  if (group.thread_rank() == 0) total = Operation::update(atomic, total);
  return group.shfl(total, 0);
}

}  // namespace detail

template <class Atomic, class T, class Operation = plus<T>>
T inclusive_scan_update(const detail::LaneGroup& group, Atomic&& atomic, T value,
                        Operation operation = {}) {
  const T before = detail::add_total(group, atomic, value, operation);
  return operation(before, cooperative_groups::inclusive_scan(group, value, operation));
}

template <class Atomic, class T, class Operation = plus<T>>
T exclusive_scan_update(const detail::LaneGroup& group, Atomic&& atomic, T value,
                        Operation operation = {}) {
  const T before = detail::add_total(group, atomic, value, operation);
  const T earlier = cooperative_groups::exclusive_scan(group, value, operation);
  return group.thread_rank() == 0 ? before : operation(before, earlier);
}

}  // namespace cooperative_groups
#pragma clang force_cuda_host_device end
