// What Speedlab and a worker say to each other. This folder is the worker's program: the user's own
// compiler builds it round their file, so it keeps to C++17 and C's headers, which compile quickly.
#pragma once

#include <cstdint>
#include <cstring>

namespace speedlab::worker {

// An MPI rank makes these two by itself.
inline int channel_stream = 3;  ///< Orders one way, notices and buffers the other.
inline int fault_stream = 4;    ///< Apart, since a fault can come in the middle of a buffer.

constexpr int most_parameters = 65;  ///< A lab's judge gets each output twice.

/// A seccomp program.
struct Filter {
  alignas(8) char program[512];
  std::uint32_t bytes;
};

/// The `num_threads` that stands for the lanes of a `simd` loop.
constexpr int lanes_as_threads = 1021;

/// The ways in which the race checker shares out work. The last two deal a loop's turns out one by
/// one, to an odd number of threads.
enum class Schedule { in_blocks, on_demand, few_threads, many_threads };
constexpr int schedule_count = 4;

constexpr unsigned bit_of(Schedule schedule) { return 1U << static_cast<int>(schedule); }

/// The first thing that a worker is sent.
struct Setup {
  std::int32_t threads;
  std::int32_t gpu;
  std::uint32_t schedules;  ///< A bit for each Schedule that the cases take in turn.
  bool has_lanes_as_threads;
  bool has_host_pointers;     ///< CUDA code makes its own allocations and copies.
  Filter refusing_processes;  ///< With an error code.
  Filter trapping_processes;
  std::int64_t memory_of_other_ranks = 0;  ///< That each MPI rank but 0 may use.
};

/// One argument of `solve`. The call reads the member that suits the parameter.
struct Value {
  void* address;
  long long integer;
  double real;
};

enum class Role : std::int32_t { value, in, out, inout, sum };

struct Layout {
  Role role;
  std::int32_t item_bytes;
  std::int64_t bytes;
  std::uint8_t poison;  ///< What an `out` holds at first.
  std::uint8_t guard;   ///< What the zones round it hold.
  bool is_spare;        ///< A GPU does not copy it back.
};

enum class Task : std::int32_t {
  load,   ///< A Layout for each parameter follows, and then the inputs.
  solve,  ///< This and the rest are followed by the Values, and then by any Changes.
  solve_in_parts,
  fill,
};

struct Order {
  Task task;
  std::int32_t parameters = 0;
  std::int32_t lead_in = 0;  ///< Untimed batches, which wake the threads and the caches.
  std::int32_t timings = 1;
  std::int64_t batch = 1;
  std::int32_t value_sets = 1;  ///< The executions take them in turn.
  std::int32_t changes = 0;     ///< Items to change in each input, before each execution.
  std::uint32_t seed = 0;       ///< For a fill's rand().
};

/// Makes an input differ from one execution to the next. Both ends do the same, so Speedlab knows
/// the last execution's input without being told.
struct Changes {
  static constexpr int pool_items = 256;

  std::uint64_t state;
  unsigned char pool[pool_items][8];  ///< Items that the input held at first.

  void apply(void* data, const Layout& layout) {
    state = state * 6364136223846793005U + 1442695040888963407U;  // Knuth's generator.
    const auto items = static_cast<std::uint64_t>(layout.bytes >> __builtin_ctz(layout.item_bytes));
    const std::uint64_t position = (state >> 32) * (items >> 32 != 0 ? 0xFFFFFFFF : items) >> 32;
    char* item = static_cast<char*>(data) + position * layout.item_bytes;
    const unsigned char* fresh = pool[(state >> 24) % pool_items];
    if (layout.item_bytes == 4) {
      std::memcpy(item, fresh, 4);  // The usual size, without a call.
    } else {
      std::memcpy(item, fresh, layout.item_bytes);
    }
  }
};

/// The same numbers as speedlab::Work, which lacks the last.
enum class Work : std::int32_t {
  busy,
  copy_in,
  kernel,
  copy_out,
  lock,
  barrier,
  communication,
  message
};

/// In nanoseconds from the start of the execution.
struct Span {
  std::int32_t lane;
  Work work;
  double begin;
  double end;
  std::int32_t to = 0;  ///< For a message from `lane`, like the next.
  std::int64_t bytes = 0;
};

constexpr int most_spans = 6000;  ///< A third may be work, and the rest waits.

/// After one byte that says that the worker is ready, one for each timed batch. Its spans follow
/// it.
struct BatchTime {
  double wall;  ///< In nanoseconds.
  std::int32_t spans;
  double communication = 0;  ///< The part of `wall` that an MPI rank spent in calls, on average.
  std::int64_t messages_left_out = 0;
};

/// After the last BatchTime. Every buffer follows it.
struct Summary {
  double elapsed;        ///< In nanoseconds, like the next: from the byte to the last BatchTime.
  double cpu_time;       ///< Of the worker's whole life.
  double cores;          ///< The CPU time of the executions, over their wall time.
  std::int32_t threads;  ///< Of the largest OpenMP team, or 0.
  std::int32_t overrun = -1;  ///< A parameter whose guard zone was written to.
  std::int32_t overrun_is_before = 0;
  std::int32_t has_filled = 0;  ///< The file has a `fill` that fits.
  std::int32_t is_joined = 0;   ///< Of the last spans.
};

enum class Cause : std::int32_t {
  signal,
  exit,
  new_process,
  stack_overflow,
  write_to_input,
  late_write,  ///< To an output, after `solve` returned.
  out_of_bounds,
  gpu_error,
  setup,         ///< The worker's own failure.
  checker_stop,  ///< A Observation has said why.
  misused_mpi,   ///< The text says what the rank did.
};

/// A worker's last words.
struct ExitReport {
  Cause cause;
  std::int32_t number;     ///< The signal, the parameter or the exit status.
  std::int32_t no_memory;  ///< An allocation had just been refused.
  std::int32_t depth;
  std::uint64_t stack[24];
  char text[200];
};

}  // namespace speedlab::worker
