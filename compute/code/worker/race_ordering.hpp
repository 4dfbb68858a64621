#pragma once

#include <cstdarg>
#include <cstddef>
#include <cstdint>

// ThreadSanitizer knows nothing of fences, nor Archer of a loop's sink and source, or of the end of
// `teams`. Without these calls, code that is ordered by any of them would be said to race.

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
extern "C" void __tsan_acquire(const volatile void* token);
extern "C" void __tsan_release(const volatile void* token);

namespace speedlab::worker {

/// A relaxed store after a fence releases, and a fence after a relaxed load acquires.
class Fences {
 public:
  void pass(int order) {
    has_released_ = has_released_ || order >= __ATOMIC_RELEASE;
    if (order == __ATOMIC_RELEASE || order == __ATOMIC_RELAXED) return;
    for (const volatile void* cell : loaded_) {
      if (cell != nullptr) __tsan_acquire(cell);
    }
  }

  void note_load(const volatile void* cell) {
    if (loaded_[latest_] != cell) loaded_[latest_ = (latest_ + 1) % remembered] = cell;
  }

  [[nodiscard]] int order_of_store(int order) const {
    if (!has_released_ || order >= __ATOMIC_RELEASE) return order;
    return order == __ATOMIC_RELAXED ? __ATOMIC_RELEASE : __ATOMIC_ACQ_REL;
  }

 private:
  static constexpr int remembered = 64;
  const volatile void* loaded_[remembered]{};
  int latest_ = 0;
  bool has_released_ = false;
};

inline thread_local Fences fences;

inline thread_local int doacross_depth = 0;

/// What stands for one turn of a loop with `ordered(n)`. Turns that share one only hide a race.
inline const char* token_of_turn(const std::int64_t* turn) {
  static std::uint64_t tokens[1 << 14];
  std::uint64_t hash = 0;
  for (int level = 0; level < doacross_depth; ++level) hash = hash * 257 + turn[level];
  return reinterpret_cast<const char*>(&tokens[hash % (sizeof tokens / sizeof tokens[0])]);
}

#define SPEEDLAB_WRAP_CALL(Result, call, ...)   \
  extern "C" Result __real_##call(__VA_ARGS__); \
  extern "C" Result __wrap_##call(__VA_ARGS__)

SPEEDLAB_WRAP_CALL(void, __kmpc_flush, void* place) {
  __real___kmpc_flush(place);
  fences.pass(__ATOMIC_SEQ_CST);
}

SPEEDLAB_WRAP_CALL(void, __tsan_atomic_thread_fence, int order) {
  __real___tsan_atomic_thread_fence(order);
  fences.pass(order);
}

#define SPEEDLAB_WRAP_UPDATE(bits, update)                                                    \
  SPEEDLAB_WRAP_CALL(std::int##bits##_t, __tsan_atomic##bits##_##update, volatile void* cell, \
                     std::int##bits##_t value, int order) {                                   \
    fences.note_load(cell);                                                                   \
    return __real___tsan_atomic##bits##_##update(cell, value, fences.order_of_store(order));  \
  }

#define SPEEDLAB_WRAP_ATOMICS(bits)                                                              \
  SPEEDLAB_WRAP_CALL(std::int##bits##_t, __tsan_atomic##bits##_load, volatile void* cell,        \
                     int order) {                                                                \
    fences.note_load(cell);                                                                      \
    return __real___tsan_atomic##bits##_load(cell, order);                                       \
  }                                                                                              \
  SPEEDLAB_WRAP_CALL(void, __tsan_atomic##bits##_store, volatile void* cell,                     \
                     std::int##bits##_t value, int order) {                                      \
    __real___tsan_atomic##bits##_store(cell, value, fences.order_of_store(order));               \
  }                                                                                              \
  SPEEDLAB_WRAP_CALL(std::int##bits##_t, __tsan_atomic##bits##_compare_exchange_val,             \
                     volatile void* cell, std::int##bits##_t expected, std::int##bits##_t value, \
                     int order, int failure_order) {                                             \
    fences.note_load(cell);                                                                      \
    return __real___tsan_atomic##bits##_compare_exchange_val(                                    \
        cell, expected, value, fences.order_of_store(order), failure_order);                     \
  }                                                                                              \
  SPEEDLAB_WRAP_UPDATE(bits, exchange)                                                           \
  SPEEDLAB_WRAP_UPDATE(bits, fetch_add)                                                          \
  SPEEDLAB_WRAP_UPDATE(bits, fetch_sub)                                                          \
  SPEEDLAB_WRAP_UPDATE(bits, fetch_and)                                                          \
  SPEEDLAB_WRAP_UPDATE(bits, fetch_or)                                                           \
  SPEEDLAB_WRAP_UPDATE(bits, fetch_xor)

SPEEDLAB_WRAP_ATOMICS(8)
SPEEDLAB_WRAP_ATOMICS(16)
SPEEDLAB_WRAP_ATOMICS(32)
SPEEDLAB_WRAP_ATOMICS(64)

SPEEDLAB_WRAP_CALL(void, __kmpc_doacross_init, void* place, int thread, int depth,
                   const void* bounds) {
  doacross_depth = depth;
  __real___kmpc_doacross_init(place, thread, depth, bounds);
}

SPEEDLAB_WRAP_CALL(void, __kmpc_doacross_post, void* place, int thread, const std::int64_t* turn) {
  __tsan_release(token_of_turn(turn));
  __real___kmpc_doacross_post(place, thread, turn);
}

SPEEDLAB_WRAP_CALL(void, __kmpc_doacross_wait, void* place, int thread, const std::int64_t* turn) {
  __real___kmpc_doacross_wait(place, thread, turn);
  __tsan_acquire(token_of_turn(turn));
}

/// The runtime's way to call a region's body with a list of arguments.
extern "C" int __kmp_invoke_microtask(void* body, int thread, int number, int count,
                                      void** arguments, void** exit_frame);

/// Its address also stands for the end of the region.
struct TeamsRegion {
  void* body;
  int count;
  void** arguments;
};

inline void run_team(const int* thread, const int* number, const TeamsRegion* region) {
  void* exit_frame = nullptr;
  __kmp_invoke_microtask(region->body, *thread, *number, region->count, region->arguments,
                         &exit_frame);
  __tsan_release(region);
}

SPEEDLAB_WRAP_CALL(void, __kmpc_fork_teams, void* place, int count, void* body, ...) {
  TeamsRegion region{body, count, static_cast<void**>(__builtin_alloca(count * sizeof(void*)))};
  std::va_list given;
  va_start(given, body);
  for (int index = 0; index < count; ++index) region.arguments[index] = va_arg(given, void*);
  va_end(given);
  __real___kmpc_fork_teams(place, 1, reinterpret_cast<void*>(run_team), &region);
  __tsan_acquire(&region);
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::worker
