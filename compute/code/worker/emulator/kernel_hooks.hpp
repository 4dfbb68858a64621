// What kernels call: through CUDA's functions, and where compute/code/cuda/ has put a call.
#pragma once

#include "compute/code/worker/emulator/emulator.hpp"

#define SPEEDLAB_CALLER reinterpret_cast<speedlab::worker::Address>(__builtin_return_address(0))

namespace speedlab::worker {

inline bool is_own_variable(const Thread& thread, Address cell) {
  return cell - reinterpret_cast<Address>(thread.stack) < stack_bytes;
}

inline Thread& running_at(Address instruction) {
  core.running->address = instruction;
  return *core.running;
}

/// For a barrier, a collective or an access, after which a `return;` no longer explains an absence.
inline void wait_at(Thread& thread, Step step) {
  thread.returned_at = 0;
  hand_over(thread, step);
}

inline Observation kernel_note(Event event, const char* text = "") {
  return with_text(core.block->note(event, *core.running, present_stack()), text);
}

/// In a block that is not watched.
inline void note_stray(Address cell, std::size_t bytes, bool writes, Address instruction) {
  const Region* region = emulator->allocations.find(cell);
  emulator->strays.add(stray_event(region, cell), instruction, [&](Observation note) {
    note.actor.act = writes ? Act::write : Act::read;
    return with_access(note, region, cell, bytes);
  });
}

inline void await_access(Thread& thread, Address cell, std::size_t bytes, std::size_t alignment,
                         Touch touch) {
  Region* region = emulator->allocations.find(cell);
  if (region == nullptr) region = core.block->launch->kernel->shared_at(cell);
  if (region == nullptr) region = emulator->variables.find(cell, false);
  if (region == nullptr) {
    if (emulator->variables.is_constant(cell)) return;
    if (emulator->variables.meant_by(cell, true).first == nullptr)
      region = emulator->variables.find(cell, true);
  }
  const bool is_same = cell == thread.cell;
  if (!is_same || touch == Touch::write || touch == Touch::volatile_write) {
    thread.repeats = 0;
  } else if (thread.turns > 0 && thread.repeats < 2) {
    ++thread.repeats;
  }
  // An atomic or a poll that its thread follows with another cell's access is often a wait.
  if (!is_same &&
      (thread.touch == Touch::poll || (thread.touch == Touch::atomic && thread.cell != 0 &&
                                       thread.atomic != speedlab_cuda::Atomic::update)))
    thread.has_waited = true;
  thread.peek = is_same && thread.touch == Touch::read ? thread.site : 0;
  thread.turns = 0;
  thread.region = region;
  thread.cell = cell;
  thread.bytes = static_cast<std::uint32_t>(bytes);
  // A GPU moves up to 16 bytes at once, if they are aligned for that.
  thread.width = static_cast<std::uint32_t>(std::min({alignment, bytes & -bytes, std::size_t{16}}));
  thread.touch = touch;
  wait_at(thread, Step::access);
}

inline void note_volatile(bool writes) {
  if (writes) {
    core.block->note_change();
  } else {
    ++core.block->idle;
  }
}

inline std::uint64_t bits_at(const Thread& thread) {
  const auto* cell = reinterpret_cast<const void*>(thread.cell);  // NOLINT(*-int-to-ptr)
  std::uint64_t bits = 0;
  if (thread.bytes == 4) {
    std::memcpy(&bits, cell, 4);  // The usual size, without a call.
  } else {
    std::memcpy(&bits, cell, std::min<std::size_t>(thread.bytes, sizeof bits));
  }
  return bits;
}

inline int wait_for_block(Address instruction, int vote) {
  core.block->votes += vote;
  wait_at(running_at(instruction), Step::barrier);
  return core.block->last_votes;
}

inline void fence(speedlab_cuda::Scope scope) {
  if (core.block->is_watched) emulator->checks.ordering.on_fence(*core.block, *core.running, scope);
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): only the worker includes
// this, and some names are the compiler's.
extern "C" {
using namespace speedlab::worker;

void speedlab_access(const void* pointer, std::size_t bytes, int alignment, int kind,
                     int is_counted, Content content) {
  Thread& thread = *core.running;
  const auto cell = reinterpret_cast<Address>(pointer);
  if (is_own_variable(thread, cell) || thread.is_in_atomic || bytes == 0) return;
  const auto touch = static_cast<Touch>(kind);
  const bool writes = touch == Touch::write || touch == Touch::volatile_write;
  const bool is_volatile = touch != Touch::read && touch != Touch::write;
  thread.address = SPEEDLAB_CALLER;
  if (is_volatile) note_volatile(writes);
  if (core.block->is_watched) {
    thread.is_counted = is_counted != 0;
    thread.content = content;
    await_access(thread, cell, bytes, static_cast<std::size_t>(alignment), touch);
    return;
  }
  const Region* region = emulator->allocations.find(cell);
  if (region != nullptr && !region->holds(cell, bytes))
    note_stray(cell, bytes, writes, SPEEDLAB_CALLER);
  if (is_volatile) hand_over(thread, Step::go_on);
}

/// Lanes that take turns at each volatile access stay in step, as old code expects.
void speedlab_volatile(int writes) {
  if (core.running->is_in_atomic) return;
  note_volatile(writes != 0);
  hand_over(running_at(SPEEDLAB_CALLER), Step::go_on);
}

/// At the end of a loop's turn, a lane waits for those that are behind it.
void speedlab_turn() {
  constexpr int patience = 4096;
  Thread& thread = running_at(SPEEDLAB_CALLER);
  thread.turns = thread.turns % patience + 1;
  if (!core.block->is_watched && thread.turns < patience) return;
  if (thread.turns > 2) thread.repeats = 0;
  if (!thread.is_in_atomic) hand_over(thread, Step::go_on);
}

/// Before a stretch of arithmetic. After a branch, the lanes that have come the same way meet here.
void speedlab_work(int operations, int follows_branch) {
  WorkCount& work = emulator->checks.work;
  if (!work.is_on || !core.block->is_watched) return;
  Thread& thread = running_at(SPEEDLAB_CALLER);
  if (follows_branch != 0) {
    hand_over(thread, Step::go_on);
    thread.company = core.block->stepping;
  }
  if (core.block->is_watched && __builtin_ctz(thread.company) == thread.lane())
    work.on_stretch(*core.block, thread, operations);
}

void speedlab_return() {
  if (core.block->is_watched)
    core.running->returned_at = place_of(running_at(SPEEDLAB_CALLER), emulator->places);
}

void speedlab_enter() {
  constexpr int deepest = 14;  // A recursion has too many paths to tell apart.
  constexpr Address own_room = 32 << 10;
  Thread& thread = *core.running;
  if (reinterpret_cast<Address>(__builtin_frame_address(0)) -
          reinterpret_cast<Address>(thread.stack) <
      own_room)
    give_up(Cause::stack_overflow, SIGSEGV);
  if (!core.block->is_watched) return;
  const Place caller = thread.caller;
  if (thread.unseen_calls == 0 && emulator->places.depth_of(caller) < deepest)
    thread.caller = emulator->places.within(caller, SPEEDLAB_CALLER);
  if (thread.caller == caller) ++thread.unseen_calls;
}

void speedlab_leave() {
  Thread& thread = *core.running;
  if (!core.block->is_watched) return;
  if (thread.unseen_calls > 0) {
    --thread.unseen_calls;
  } else {
    thread.caller = emulator->places.caller_of(thread.caller);
  }
}

void speedlab_begin_atomic(const volatile void* pointer, std::size_t bytes,
                           speedlab_cuda::Atomic kind, speedlab_cuda::Scope scope) {
  constexpr int patience = 8;
  Thread& thread = running_at(SPEEDLAB_CALLER);
  const auto cell = reinterpret_cast<Address>(pointer);
  if (is_own_variable(thread, cell)) stop_with(kernel_note(Event::wild_pointer, "local"));
  if (core.block->is_watched) {
    thread.atomic = kind;
    thread.scope = scope;
    thread.content = Content::unknown;
    await_access(thread, cell, bytes, bytes, Touch::atomic);
  } else if (++thread.repeats > patience) {
    thread.repeats = 0;
    hand_over(thread, Step::go_on);
  }
  thread.cell = cell;
  thread.bytes = static_cast<std::uint32_t>(bytes);
  thread.is_in_atomic = true;
  thread.value = bits_at(thread);
}

void speedlab_end_atomic() {
  Thread& thread = *core.running;
  thread.is_in_atomic = false;
  const bool has_changed = bits_at(thread) != thread.value;
  if (has_changed) thread.repeats = 0;
  WorkCount& work = emulator->checks.work;
  if (work.is_on && core.block->is_watched && bits_at(thread) == thread.value + 1)
    work.on_increment(*core.block, thread);
  note_volatile(has_changed);
}

void speedlab_fence(speedlab_cuda::Scope scope) {
  running_at(SPEEDLAB_CALLER);
  fence(scope);
}

void speedlab_sync() { wait_for_block(SPEEDLAB_CALLER, 0); }

int speedlab_block_barrier(int vote) { return wait_for_block(SPEEDLAB_CALLER, vote); }

void speedlab_grid_barrier() {
  if (!core.block->launch->is_cooperative) stop_with(kernel_note(Event::launch, "cooperative"));
  core.block->wants_grid_barrier = true;
  wait_for_block(SPEEDLAB_CALLER, 0);
}

unsigned long long speedlab_in_warp(speedlab_cuda::Collective kind, unsigned mask,
                                    unsigned long long value, int source) {
  Thread& thread = running_at(SPEEDLAB_CALLER);
  thread.collective = kind;
  thread.mask = mask;
  thread.value = value;
  thread.source = source & (warp_lanes - 1);
  wait_at(thread, Step::collective);
  return thread.value;
}

/// Its steps double, up to a thirtieth of a second of a GPU's.
long long speedlab_ticks() {
  constexpr int doublings = 22;
  std::uint8_t& reads = core.running->clock_reads;
  static __thread long long extra;
  if (reads < doublings) return extra + (16LL << reads++);
  return (extra += 16LL << doublings) + (16LL << doublings);
}

void speedlab_refuse_in_kernel(const char* what) {
  stop_with(kernel_note(Event::unsupported, what));
}

long long speedlab_ptx(Ptx instruction) {
  Thread& thread = running_at(SPEEDLAB_CALLER);
  switch (instruction) {
    case Ptx::lane:
      return thread.lane();
    case Ptx::lower_lanes:
      return (1LL << thread.lane()) - 1;
    case Ptx::warp:
      return thread.rank / warp_lanes;
    case Ptx::clock:
      return speedlab_ticks();
    case Ptx::block_fence:
    case Ptx::fence:
      fence(instruction == Ptx::fence ? speedlab_cuda::Scope::device : speedlab_cuda::Scope::block);
      return 0;
    case Ptx::trap:
      __builtin_trap();
    case Ptx::exit:
      if (core.block->is_watched) thread.returned_at = place_of(thread, emulator->places);
      end_thread(thread);
    case Ptx::multiprocessor:
    case Ptx::nothing:
      return 0;
    case Ptx::barrier:
    case Ptx::unknown:
      break;
  }
  speedlab_refuse_in_kernel("an instruction in inline PTX");
}

void* speedlab_device_malloc(std::size_t bytes) {
  return emulator->heap.take(bytes, core.block->is_watched);
}

void speedlab_device_free(void* block) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (!emulator->heap.give_back(block))
    emulator->reporter.send_once(kernel_note(Event::bad_free, "free"));
}

struct SpeedlabArrayUse {
  const char* file;
  std::uint32_t line_and_column[2];
  // Each type has its name after two 16-bit fields, of which the second is its size and sign.
  const char* array_type;
  const std::uint16_t* index_type;
};

/// For an array whose size is in its type, such as one row of a tile.
void __ubsan_handle_out_of_bounds(const SpeedlabArrayUse* use, std::int64_t index) {
  emulator->strays.add(Event::bad_index, reinterpret_cast<Address>(use), [&](Observation note) {
    note.numbers[0] = use->index_type[1] >> 1 == 5 ? static_cast<std::int32_t>(index) : index;
    return with_text(note, use->array_type + 4);
  });
  if (core.block->is_watched) emulator->strays.send();
}
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
