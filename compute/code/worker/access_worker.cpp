// The probe that follows a file's accesses. The file is compiled with ThreadSanitizer's hooks, and
// these functions stand where its library would.
#include "compute/code/worker/access_counts.hpp"

namespace speedlab::worker {
namespace {

constexpr int most_counted_threads = 64;

AccessCounts all_counts[most_counted_threads];
int is_taken[most_counted_threads];
int is_counting = 0;
thread_local AccessCounts* own_counts = nullptr;

/// A thread that ends leaves its counts to the next, as its core leaves its caches.
struct Claim {
  int index = -1;
  bool has_tried = false;

  Claim() = default;
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim() {
    own_counts = nullptr;
    if (index >= 0) __atomic_store_n(&is_taken[index], 0, __ATOMIC_RELEASE);
  }
};

[[gnu::noinline]] bool claim_counts() {
  static thread_local Claim claim;
  if (is_counting == 0 || claim.has_tried) return false;
  claim.has_tried = true;
  for (int index = 0; index < most_counted_threads; ++index) {
    if (__atomic_exchange_n(&is_taken[index], 1, __ATOMIC_ACQUIRE) != 0) continue;
    claim.index = index;
    all_counts[index].start(omp_in_parallel() != 0 ? omp_get_thread_num() : index);
    own_counts = &all_counts[index];
    return true;
  }
  return false;
}

[[gnu::always_inline]] inline void see(const void* code, const volatile void* address,
                                       std::size_t width, bool writes) {
  if (own_counts == nullptr && !claim_counts()) return;
  own_counts->count(static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(code)),
                    reinterpret_cast<std::uintptr_t>(address), static_cast<std::uint32_t>(width),
                    writes);
}

void record_sites() {
  static AccessSite used[AccessSite::most];
  ProbeHeader header{0, whole_calls};
  for (const AccessCounts& counts : all_counts) {
    for (int index = 0; counts.sites() != nullptr && index < AccessCounts::most_sites; ++index) {
      if (counts.sites()[index].address != 0 && header.items < AccessSite::most)
        used[header.items++] = counts.sites()[index];
    }
  }
  say_last(&header, sizeof header);
  say_last(used, header.items * sizeof(AccessSite));
}

}  // namespace
}  // namespace speedlab::worker

// The compilers set these names and parameters.
// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
#define SPEEDLAB_SEE(address, width, writes) \
  speedlab::worker::see(__builtin_return_address(0), address, width, writes)

#define SPEEDLAB_ACCESS_HOOKS(prefix, width)                                             \
  void prefix##read##width(const void* address) { SPEEDLAB_SEE(address, width, false); } \
  void prefix##write##width(const void* address) { SPEEDLAB_SEE(address, width, true); }

#define SPEEDLAB_UPDATE_HOOK(bits, name, builtin)                                    \
  std::uint##bits##_t __tsan_atomic##bits##_##name(std::uint##bits##_t* cell,        \
                                                   std::uint##bits##_t value, int) { \
    SPEEDLAB_SEE(cell, sizeof value, true);                                          \
    return builtin(cell, value, __ATOMIC_SEQ_CST);                                   \
  }

#define SPEEDLAB_SWAP_HOOK(bits, name)                                                        \
  bool __tsan_atomic##bits##_##name(std::uint##bits##_t* cell, std::uint##bits##_t* expected, \
                                    std::uint##bits##_t value, int, int) {                    \
    SPEEDLAB_SEE(cell, sizeof value, true);                                                   \
    return __atomic_compare_exchange_n(cell, expected, value, false, __ATOMIC_SEQ_CST,        \
                                       __ATOMIC_SEQ_CST);                                     \
  }

#define SPEEDLAB_HOOKS(width, bits)                                                            \
  SPEEDLAB_ACCESS_HOOKS(__tsan_, width)                                                        \
  SPEEDLAB_ACCESS_HOOKS(__tsan_unaligned_, width)                                              \
  SPEEDLAB_UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                    \
  SPEEDLAB_UPDATE_HOOK(bits, store, __atomic_exchange_n)                                       \
  SPEEDLAB_UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                    \
  SPEEDLAB_UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                    \
  SPEEDLAB_UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                    \
  SPEEDLAB_UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                      \
  SPEEDLAB_UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                    \
  SPEEDLAB_UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand)                                  \
  SPEEDLAB_SWAP_HOOK(bits, compare_exchange_strong)                                            \
  SPEEDLAB_SWAP_HOOK(bits, compare_exchange_weak)                                              \
  std::uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                              \
      std::uint##bits##_t* cell, std::uint##bits##_t expected, std::uint##bits##_t value, int, \
      int) {                                                                                   \
    SPEEDLAB_SEE(cell, width, true);                                                           \
    return __sync_val_compare_and_swap(cell, expected, value);                                 \
  }                                                                                            \
  std::uint##bits##_t __tsan_atomic##bits##_load(const std::uint##bits##_t* cell, int) {       \
    SPEEDLAB_SEE(cell, width, false);                                                          \
    return __atomic_load_n(cell, __ATOMIC_SEQ_CST);                                            \
  }

extern "C" {
SPEEDLAB_HOOKS(1, 8)
SPEEDLAB_HOOKS(2, 16)
SPEEDLAB_HOOKS(4, 32)
SPEEDLAB_HOOKS(8, 64)
SPEEDLAB_ACCESS_HOOKS(__tsan_, 16)
SPEEDLAB_ACCESS_HOOKS(__tsan_unaligned_, 16)

void __tsan_read_range(const void* address, std::size_t bytes) {
  SPEEDLAB_SEE(address, bytes, false);
}
void __tsan_write_range(const void* address, std::size_t bytes) {
  SPEEDLAB_SEE(address, bytes, true);
}
void* __tsan_memcpy(void* to, const void* from, std::size_t bytes) {
  return std::memcpy(to, from, bytes);
}
void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  return std::memmove(to, from, bytes);
}
void* __tsan_memset(void* to, int value, std::size_t bytes) {
  return std::memset(to, value, bytes);
}
void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}
void __tsan_vptr_read(void*) {}
void __tsan_vptr_update(void*, void*) {}
void __tsan_func_entry(void*) {}
void __tsan_func_exit() {}
void __tsan_init() {}

void __wrap_speedlab_solve(const speedlab::worker::Value* values) {
  using namespace speedlab::worker;
  end_probe_at_deadline<record_sites>();
  is_counting = 1;
  claim_counts();
  __real_speedlab_solve(values);
  ++whole_calls;
  end_probe(record_sites);
}
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
