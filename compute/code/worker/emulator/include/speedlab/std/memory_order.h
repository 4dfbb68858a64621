// Scopes, memory orders and fences, and the one atomic access on which libcu++'s are all built.
#pragma once

#include "basics.h"

#pragma clang force_cuda_host_device begin
namespace cuda {

enum thread_scope {
  thread_scope_system = 0,
  thread_scope_device = 1,
  thread_scope_block = 2,
  thread_scope_thread = 10
};

namespace std {
enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst
};
}  // namespace std

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

namespace detail {

using speedlab_cuda::Atomic;

constexpr speedlab_cuda::Scope emulated(thread_scope scope) {
  return scope >= thread_scope_block ? speedlab_cuda::Scope::block : speedlab_cuda::Scope::device;
}

template <class T>
bool have_same_bits(const T& a, const T& b) {
  const auto* const left = reinterpret_cast<const unsigned char*>(&a);
  const auto* const right = reinterpret_cast<const unsigned char*>(&b);
  for (::std::size_t byte = 0; byte < sizeof(T); ++byte)
    if (left[byte] != right[byte]) return false;
  return true;
}

/// Gives the cell's old value. `change` gets a copy of it, and says whether to store that copy.
template <Atomic Kind, class T, class Change>
T access_atomically(T* cell, [[maybe_unused]] thread_scope scope,
                    [[maybe_unused]] memory_order order, Change change) {
#ifdef __CUDA_ARCH__
  const bool releases = Kind != Atomic::load && order >= memory_order_release;
  const bool acquires = order != memory_order_relaxed && order != memory_order_release;
  if (releases) speedlab_fence(emulated(scope));
  speedlab_begin_atomic(cell, sizeof(T), Kind, emulated(scope));
  const T old = *cell;
  if (T next = old; change(next)) *cell = next;
  speedlab_end_atomic();
  if (acquires) speedlab_fence(emulated(scope));
  return old;
#else
  T old{};
  __atomic_load(cell, &old, __ATOMIC_SEQ_CST);
  T next = old;
  while (change(next) &&
         !__atomic_compare_exchange(cell, &old, &next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
    next = old;
  return old;
#endif
}

}  // namespace detail

inline void atomic_thread_fence(memory_order order,
                                [[maybe_unused]] thread_scope scope = thread_scope_system) {
  if (order == memory_order_relaxed) return;
#ifdef __CUDA_ARCH__
  speedlab_fence(detail::emulated(scope));
#else
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

namespace std {
using cuda::atomic_thread_fence;
}

}  // namespace cuda
#pragma clang force_cuda_host_device end
