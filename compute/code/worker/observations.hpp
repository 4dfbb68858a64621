// What the CUDA emulator tells Speedlab, on the fault stream. Speedlab puts it into words.
#pragma once

#include <cstdint>

#include "compute/code/worker/work_counts.hpp"

namespace speedlab::worker {

constexpr int warp_lanes = 32;
constexpr int most_frames = 16;

/// Each says what its Observation's `numbers` are.
enum class Event : std::int32_t {
  race,         ///< Whether the thread has read a flag.
  stream_race,  ///< With `other`, a thread or a copy in another stream.
  out_of_bounds,
  bad_index,  ///< The index. `text` is the array's type.
  misaligned,
  freed,
  unset,
  unset_copy,  ///< Whether all of it is unset. `other` is where the host read the copy.
  host_pointer,
  wild_pointer,
  device_pointer,
  constant_write,
  unsynchronised,  ///< `other` is the launch or the copy that nothing has waited for.
  narrow_scope,    ///< A race between two atomics, of which one counts only in its block.
  barrier,         ///< The threads that came, and all of them. `other` is at another, or has ended.
  early_return,    ///< The same, where all who did not come have returned.
  warp_mask,       ///< The mask. `other` is the lane that it names in vain, or lacks.
  absent_lane,     ///< The lane that a shuffle reads, and the threads of the block.
  launch,          ///< The grid, the block and the shared bytes. `text` is the limit, and `width`
                   ///< its value.
  bad_copy,        ///< `text` is the call.
  bad_symbol,      ///< Likewise.
  bad_free,
  huge_allocation,
  // These end the program.
  unsupported,  ///< `text` is what.
  waits,
  too_long,   ///< The blocks that are done, all of them, and whether one took most of the time.
  too_large,  ///< The bytes that it wanted in all, if they are known.
  // These are no faults.
  cost,      ///< The requests, their sectors or passes, and the least that their bytes need.
  launches,  ///< Their `launched`. The array's symbol is the kernel's.
  work,      ///< The `site` of the launches sent last. `other` is where its lanes parted.
  copies,    ///< The calls, their bytes, and their Route.
  coverage,  ///< The launches so far, their blocks, the watched ones, whether it has asked for
             ///< times, and in a trial a digest of what the kernels wrote.
  step,      ///< Of a followed thread: its number, its launch, its Content and its StepEnd.
             ///< `offsets` holds the bytes as they were before it, and from its middle on after it.
  followed,  ///< The launches that had the thread, its steps, and whether watching was cut short.
             ///< `other` has the sizes of the first launch's grid and block.
  writer,    ///< The last thread that wrote a chosen cell.
};

/// What a load or a store takes its bytes for.
enum class Content : std::int32_t { unknown, integer, floating };
enum class StepEnd : std::int32_t { plain, outside, misaligned, unset, barrier };

/// What a variable's type says about its items.
struct ArrayShape {
  std::int64_t
      strides[3];  ///< The bytes that each index steps over. 0 where there is no such index.
  std::int64_t content;
};

enum class Space : std::int32_t { none, global, managed, pinned, constant, shared };
/// After a crash, it is known only that a thread did `touch` an address.
enum class Act : std::int32_t { read, write, atomic, touch };

/// Addresses in the program, the innermost first, up to a zero.
struct Stack {
  std::uint64_t frames[most_frames];
};

struct Actor {
  Stack stack;
  Act act;
  std::int32_t is_thread;  ///< Or else the host.
  std::int32_t block[3];
  std::int32_t thread[3];
  std::int32_t rank;  ///< In its block.
};

struct Array {
  Space space;
  std::int32_t parameter;  ///< Of `solve`, or −1.
  std::int64_t bytes;
  Stack allocation;
  char symbol[160];  ///< A variable's, as the linker knows it.
  ArrayShape shape;
};

struct Observation {
  static constexpr std::uint64_t mark = 0x65746F6E'6C627073;

  std::uint64_t start = mark;
  Event event{};
  std::int32_t is_harmless = 0;  ///< It could not change the answer, and so is only a warning.
  std::int32_t dimensions[2]{};  ///< Of the grid and of the block.
  std::int32_t block_size[3]{};
  Actor actor{};
  Actor other{};
  Stack launch{};  ///< Where the actor's kernel was launched.
  Array array{};
  std::int64_t offset = 0;  ///< In bytes, like the next and the last.
  std::int64_t width = 0;
  std::int64_t numbers[7]{};
  char text[120]{};
  std::uint32_t lanes = 0;  ///< Those of the actor's warp that took part.
  std::int64_t offsets[warp_lanes]{};
  LaunchCounts launched{};
  SiteCounts site{};
};

}  // namespace speedlab::worker
