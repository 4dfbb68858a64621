// What the checked code calls. Its compiler was asked for ThreadSanitizer's calls at each access
// and each function, for a call in each basic block, and for array bounds, and these answer them.
#pragma once

#include "compute/code/worker/emulator/host_blocks.hpp"
#include "compute/code/worker/emulator/scheduler.hpp"

#define SPEEDLAB_CALLER reinterpret_cast<speedlab::worker::Address>(__builtin_return_address(0))

namespace speedlab::worker {

inline void await_access(Thread& thread, Address cell, std::size_t bytes, std::size_t width,
                         Touch touch, Address instruction) {
  Region* region = region_at(cell, false);
  if (region == nullptr) {
    if (cell - grid.closure < grid.closure_bytes || variables.is_for_either(cell)) return;
    region = variables.find(cell, true);
  }
  const bool is_same = cell == thread.cell;
  if (!is_same || act_of(touch) == Act::write) {
    thread.repeats = 0;
  } else if (thread.turns != thread.turns_at_access && thread.repeats < 2) {
    ++thread.repeats;
  }
  thread.has_just_read = is_same && act_of(thread.touch) == Act::read;
  if (thread.has_just_read && touch == Touch::atomic &&
      thread.atomic == speedlab_cuda::Atomic::conditional)
    sites[thread.site].is_peek = true;
  thread.turns_at_access = thread.turns;
  thread.address = instruction;
  thread.region = region;
  thread.cell = cell;
  thread.bytes = static_cast<std::uint32_t>(bytes);
  thread.width = static_cast<std::uint32_t>(width);
  thread.touch = touch;
  hand_over(thread, Step::access);
}

[[gnu::always_inline]] inline void on_access(const volatile void* pointer, std::size_t bytes,
                                             std::size_t width, Touch touch, Address instruction) {
  const auto cell = reinterpret_cast<Address>(pointer);
  Thread* thread = grid.running;
  if (thread == nullptr) {
    host_access(cell, bytes, act_of(touch) != Act::read, instruction);
  } else if (cell - thread->stack_end >= stack_bytes && !thread->is_in_atomic) {
    await_access(*thread, cell, bytes, width, touch, instruction);
  }
}

/// A GPU moves a structure in words, where it can.
inline void on_range(const void* pointer, std::size_t bytes, Touch touch, Address instruction) {
  const bool is_in_words = ((reinterpret_cast<Address>(pointer) | bytes) & 3) == 0;
  if (bytes > 0) on_access(pointer, bytes, is_in_words ? 4 : 1, touch, instruction);
}

inline Thread& running_thread(Address instruction) {
  if (grid.running == nullptr)
    stop_with(host_note(Event::unsupported, "a device function that the host calls"));
  grid.running->address = instruction;
  return *grid.running;
}

inline void refuse_in_kernel(const char* what) {
  if (grid.running != nullptr) stop_with(own_note(Event::unsupported, what));
}

inline std::uint64_t bits_at(const Thread& thread) {
  std::uint64_t bits = 0;
  // NOLINTNEXTLINE(*-int-to-ptr)
  std::memcpy(&bits, reinterpret_cast<const void*>(thread.cell), thread.bytes);
  return bits;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers): only the worker includes this.
namespace speedlab_cuda {

using namespace speedlab::worker;

void begin_atomic(const volatile void* cell, std::size_t bytes, Atomic kind) {
  Thread& thread = running_thread(SPEEDLAB_CALLER);
  if (reinterpret_cast<Address>(cell) - thread.stack_end < stack_bytes)
    stop_with(own_note(Event::wild_pointer, "local"));
  thread.atomic = kind;
  on_access(cell, bytes, bytes, Touch::atomic, SPEEDLAB_CALLER);
  thread.is_in_atomic = true;
  thread.value = bits_at(thread);
}

void end_atomic() {
  Thread& thread = *grid.running;
  thread.is_in_atomic = false;
  if (bits_at(thread) != thread.value) thread.repeats = 0;
}

int block_barrier(bool vote) {
  Thread& thread = running_thread(SPEEDLAB_CALLER);
  thread.value = vote ? 1 : 0;
  hand_over(thread, Step::barrier);
  return static_cast<int>(thread.value);
}

void note_return() {
  if (grid.running != nullptr)
    grid.running->returned_at = place_of(running_thread(SPEEDLAB_CALLER));
}

void fence() { publish(running_thread(SPEEDLAB_CALLER)); }

unsigned long long in_warp(Collective kind, unsigned mask, unsigned long long value, int source) {
  Thread& thread = running_thread(SPEEDLAB_CALLER);
  thread.collective = kind;
  thread.mask = mask;
  thread.value = value;
  thread.source = source;
  hand_over(thread, Step::collective);
  return thread.value;
}

int lane() { return running_thread(SPEEDLAB_CALLER).lane(); }

}  // namespace speedlab_cuda

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses): the compiler's names.
extern "C" {

#define SPEEDLAB_HOOK(name, bytes, width, touch)                                    \
  void __tsan_##name##bytes(void* cell) {                                           \
    speedlab::worker::on_access(cell, bytes, width, speedlab::worker::Touch::touch, \
                                SPEEDLAB_CALLER);                                   \
  }
#define SPEEDLAB_HOOKS(bytes)                                 \
  SPEEDLAB_HOOK(read, bytes, bytes, read)                     \
  SPEEDLAB_HOOK(write, bytes, bytes, write)                   \
  SPEEDLAB_HOOK(volatile_read, bytes, bytes, volatile_read)   \
  SPEEDLAB_HOOK(volatile_write, bytes, bytes, volatile_write) \
  SPEEDLAB_HOOK(unaligned_read, bytes, 1, read)               \
  SPEEDLAB_HOOK(unaligned_write, bytes, 1, write)
SPEEDLAB_HOOKS(1)
SPEEDLAB_HOOKS(2)
SPEEDLAB_HOOKS(4)
SPEEDLAB_HOOKS(8)
SPEEDLAB_HOOK(read, 16, 8, read)
SPEEDLAB_HOOK(write, 16, 8, write)

// The host's C++ library uses these. It has one thread.
#define SPEEDLAB_HOST_ATOMICS(bits, T)                                       \
  T __tsan_atomic##bits##_load(const T* cell, int) { return *cell; }         \
  void __tsan_atomic##bits##_store(T* cell, T value, int) { *cell = value; } \
  T __tsan_atomic##bits##_fetch_add(T* cell, T value, int) {                 \
    return __atomic_fetch_add(cell, value, __ATOMIC_RELAXED);                \
  }
// NOLINTBEGIN(readability-non-const-parameter)
SPEEDLAB_HOST_ATOMICS(8, std::uint8_t)
SPEEDLAB_HOST_ATOMICS(32, std::uint32_t)
SPEEDLAB_HOST_ATOMICS(64, std::uint64_t)
// NOLINTEND(readability-non-const-parameter)

void __tsan_init() {}
void __tsan_vptr_update(void**, void*) {}
void __tsan_vptr_read(void**) {}

void __tsan_read_range(void* first, std::size_t bytes) {
  speedlab::worker::on_range(first, bytes, speedlab::worker::Touch::read, SPEEDLAB_CALLER);
}

void __tsan_write_range(void* first, std::size_t bytes) {
  speedlab::worker::on_range(first, bytes, speedlab::worker::Touch::write, SPEEDLAB_CALLER);
}

void* speedlab_memcpy(void* to, const void* from, std::size_t bytes) {
  using namespace speedlab::worker;
  on_range(from, bytes, Touch::read, SPEEDLAB_CALLER - 1);
  on_range(to, bytes, Touch::write, SPEEDLAB_CALLER);
  return std::memmove(to, from, bytes);
}

void* speedlab_memset(void* to, int byte, std::size_t bytes) {
  speedlab::worker::on_range(to, bytes, speedlab::worker::Touch::write, SPEEDLAB_CALLER);
  return std::memset(to, byte, bytes);
}

// Clang's, for a copy of a structure.
[[gnu::alias("speedlab_memcpy")]] void* __tsan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("speedlab_memcpy")]] void* __tsan_memmove(void*, const void*, std::size_t);
[[gnu::alias("speedlab_memset")]] void* __tsan_memset(void*, int, std::size_t);

void speedlab_copy(void* to, const void* from, std::size_t bytes, std::size_t alignment) {
  using namespace speedlab::worker;
  char held[32];
  on_access(from, bytes, alignment, Touch::read, SPEEDLAB_CALLER - 1);
  std::memcpy(held, from, bytes);
  on_access(to, bytes, alignment, Touch::write, SPEEDLAB_CALLER);
  std::memcpy(to, held, bytes);
}

void __tsan_func_entry(void* call) {
  using namespace speedlab::worker;
  constexpr int deepest = 14;  // A recursion has too many paths to tell apart.
  Thread* thread = grid.running;
  if (thread == nullptr) return;
  const Place caller = thread->caller;
  if (thread->unseen_calls == 0 && places.depth_of(caller) < deepest)
    thread->caller = places.within(caller, reinterpret_cast<Address>(call));
  if (thread->caller == caller) ++thread->unseen_calls;
  thread->address = 0;
}

void __tsan_func_exit() {
  using namespace speedlab::worker;
  Thread* thread = grid.running;
  if (thread == nullptr) return;
  thread->exit = SPEEDLAB_CALLER;
  if (thread->unseen_calls > 0) {
    --thread->unseen_calls;
    thread->address = 0;
  } else {
    thread->address = places.address_of(thread->caller);
    thread->caller = places.caller_of(thread->caller);
  }
}

/// A jump backwards is a turn of a loop, where a lane waits for those that are behind it.
void __sanitizer_cov_trace_pc() {
  using namespace speedlab::worker;
  Thread* thread = grid.running;
  if (thread == nullptr) {
    budget.spend(1, nullptr);
    return;
  }
  const auto here = SPEEDLAB_CALLER;
  if (here - thread->exit <= 16) return;  // GCC puts a function's last block after its exit.
  if (here <= thread->address) {
    if (++thread->turns > thread->turns_at_access + 2) thread->repeats = 0;
    hand_over(*thread, Step::go_on);
  }
  thread->address = here;
}

struct SpeedlabArrayUse {
  const char* file;
  std::uint32_t line_and_column[2];
  const char*
      array_type;  // Each has its name after two 16-bit fields, the second its size and sign.
  const std::uint16_t* index_type;
};

/// For an array whose size is in its type, such as one row of a tile.
void __ubsan_handle_out_of_bounds(const SpeedlabArrayUse* use, std::int64_t index) {
  using namespace speedlab::worker;
  if (!is_news(Event::bad_index, SPEEDLAB_CALLER)) return;
  if (grid.running != nullptr) grid.running->address = SPEEDLAB_CALLER;
  Observation note = own_note(Event::bad_index, use->array_type + 4);
  note.numbers[0] = use->index_type[1] >> 1 == 5 ? static_cast<std::int32_t>(index) : index;
  send_note(note);
}

// The linker's --wrap sends the code's allocations here.
#define SPEEDLAB_HOST_ONLY(name)                                           \
  void* __real_##name(std::size_t bytes);                                  \
  void* __wrap_##name(std::size_t bytes) {                                 \
    speedlab::worker::refuse_in_kernel("malloc or new in a kernel");       \
    return speedlab::worker::host_blocks.add(__real_##name(bytes), bytes); \
  }
SPEEDLAB_HOST_ONLY(malloc)
SPEEDLAB_HOST_ONLY(_Znwm)
SPEEDLAB_HOST_ONLY(_Znam)

// The second parameter of those that have none is never read.
#define SPEEDLAB_RELEASE(name)                          \
  void* __real_##name(void* block, std::size_t bytes);  \
  void* __wrap_##name(void* block, std::size_t bytes) { \
    speedlab::worker::host_blocks.forget(block);        \
    return __real_##name(block, bytes);                 \
  }
SPEEDLAB_RELEASE(free)
SPEEDLAB_RELEASE(realloc)
SPEEDLAB_RELEASE(_ZdlPv)
SPEEDLAB_RELEASE(_ZdlPvm)
SPEEDLAB_RELEASE(_ZdaPv)
SPEEDLAB_RELEASE(_ZdaPvm)

/// For the system("pause") of a program from Windows.
int speedlab_system(const char*) { return 0; }
}
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
// NOLINTEND(misc-definitions-in-headers)
