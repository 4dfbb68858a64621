// libcu++'s atomics, for kernels and for the host.
#pragma once

#include "memory_order.h"

#pragma clang force_cuda_host_device begin
namespace cuda {
namespace detail {

/// What atomic and atomic_ref share. `Cell` is T or T&.
template <class T, class Cell, thread_scope Scope>
class AtomicCell {
  using Step = ::std::conditional_t<::std::is_pointer_v<T>, ::std::ptrdiff_t, T>;

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = true;
  static constexpr ::std::size_t required_alignment = sizeof(T);

  AtomicCell() = default;
  constexpr AtomicCell(Cell cell) : cell_(cell) {}

  bool is_lock_free() const { return true; }

  T load(memory_order order = memory_order_seq_cst) const {
    return access<Atomic::load>(order, [](T&) { return false; });
  }
  void store(T value, memory_order order = memory_order_seq_cst) const { exchange(value, order); }
  operator T() const { return load(); }

#define SPEEDLAB_FETCH(name, Operand, kind, result)                                     \
  T name(Operand value, memory_order order = memory_order_seq_cst) const {              \
    return access<Atomic::kind>(order, [&](T& cell) { return cell = (result), true; }); \
  }
  SPEEDLAB_FETCH(exchange, T, store, value)
  SPEEDLAB_FETCH(fetch_add, Step, update, cell + value)
  SPEEDLAB_FETCH(fetch_sub, Step, update, cell - value)
  SPEEDLAB_FETCH(fetch_and, T, conditional, (cell & value))
  SPEEDLAB_FETCH(fetch_or, T, conditional, cell | value)
  SPEEDLAB_FETCH(fetch_xor, T, update, cell ^ value)
  SPEEDLAB_FETCH(fetch_min, T, conditional, value < cell ? value : cell)
  SPEEDLAB_FETCH(fetch_max, T, conditional, cell < value ? value : cell)
#undef SPEEDLAB_FETCH

  T operator+=(Step value) const { return fetch_add(value) + value; }
  T operator-=(Step value) const { return fetch_sub(value) - value; }
  T operator&=(T value) const { return fetch_and(value) & value; }
  T operator|=(T value) const { return fetch_or(value) | value; }
  T operator^=(T value) const { return fetch_xor(value) ^ value; }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }

  bool compare_exchange_strong(T& expected, T wanted, memory_order order = memory_order_seq_cst,
                               memory_order order_on_failure = memory_order_relaxed) const {
    const T guess = expected;
    const T found = access<Atomic::conditional>(order, [&](T& cell) {
      return detail::have_same_bits(cell, guess) && (cell = wanted, true);
    });
    if (detail::have_same_bits(found, guess)) return true;
    cuda::atomic_thread_fence(order_on_failure, Scope);
    expected = found;
    return false;
  }
  bool compare_exchange_weak(T& expected, T wanted, memory_order order = memory_order_seq_cst,
                             memory_order order_on_failure = memory_order_relaxed) const {
    return compare_exchange_strong(expected, wanted, order, order_on_failure);
  }

  /// Waiting threads poll, so there is nobody to notify.
  void wait(T old, memory_order order = memory_order_seq_cst) const {
    while (detail::have_same_bits(load(memory_order_relaxed), old)) {
    }
    cuda::atomic_thread_fence(order, Scope);
  }
  void notify_one() const {}
  void notify_all() const {}

 private:
  template <Atomic Kind, class Change>
  T access(memory_order order, Change change) const {
    return detail::access_atomically<Kind>(const_cast<T*>(&cell_), Scope, order, change);
  }

  alignas(::std::is_reference_v<Cell> ? alignof(T*) : sizeof(T)) Cell cell_;
};

}  // namespace detail

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : detail::AtomicCell<T, T, Scope> {
  atomic() = default;
  constexpr atomic(T value) : atomic::AtomicCell(value) {}
  atomic(const atomic&) = delete;
  T operator=(T value) { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : detail::AtomicCell<T, T&, Scope> {
  explicit constexpr atomic_ref(T& cell) : atomic_ref::AtomicCell(cell) {}
  T operator=(T value) const { return this->store(value), value; }
};

namespace std {

using cuda::atomic;
using cuda::atomic_ref;
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_size_t = atomic<size_t>;

class atomic_flag {
 public:
  atomic_flag() = default;
  constexpr atomic_flag(bool is_set) : is_set_(is_set ? 1 : 0) {}

  bool test(memory_order order = memory_order_seq_cst) const { return is_set_.load(order) != 0; }
  bool test_and_set(memory_order order = memory_order_seq_cst) {
    return is_set_.exchange(1, order) != 0;
  }
  void clear(memory_order order = memory_order_seq_cst) { is_set_.store(0, order); }
  void wait(bool old, memory_order order = memory_order_seq_cst) const {
    is_set_.wait(old ? 1 : 0, order);
  }
  void notify_one() {}
  void notify_all() {}

 private:
  atomic<int> is_set_;
};

}  // namespace std
}  // namespace cuda
#pragma clang force_cuda_host_device end
