// The worker's loop. It times the user's code and hands back its buffers, and never knows the
// answer.
#pragma once

#include <ctime>

#include "compute/code/worker/channel.hpp"
#include "compute/code/worker/faults.hpp"

// These are compiled with the user's file. The Value after the last parameter's is the block, or
// the number of threads. The second gives 0 if the file has no `fill`.
extern "C" void speedlab_solve(const speedlab::worker::Value* values);
extern "C" int speedlab_fill(const speedlab::worker::Value* values);

// NOLINTNEXTLINE(readability-identifier-naming): the linker's name for the user's own.
extern "C" [[gnu::weak]] int __real_main(int argc, char** argv);

namespace speedlab::worker {

/// A whole program is checked with "main" as the first argument. Its own follow that.
inline void run_program_if_asked(int argc, char** argv) {
  if (argc > 1) std::exit(__real_main(argc - 1, argv + 1));
}

inline void (*before_each_case)() = nullptr;
inline void (*after_each_batch)(BatchTime&) = nullptr;

inline void note_overrun(Summary& summary) {
  for (int index = 0; index < buffers.count; ++index) {
    const Buffer& buffer = buffers.all[index];
    if (buffer.data == nullptr || (buffer.is_intact_before() && buffer.is_intact_after())) continue;
    summary.overrun = index;
    summary.overrun_is_before = buffer.is_intact_before() ? 0 : 1;
  }
}

template <class Device>
class Worker {
 public:
  explicit Worker(Device& device) : device_(device) {}

  [[noreturn]] void serve() {
    while (true) {
      receive(&order_, sizeof order_);
      for (const Buffer& buffer : buffers) buffer.unlock();
      if (order_.task == Task::load) {
        load();
      } else {
        run();
      }
    }
  }

 private:
  static constexpr int most_value_sets = 256;
  static constexpr int most_waiting_notices = 64;

  void load() {
    Layout layouts[most_parameters];
    buffers.count = order_.parameters;
    receive(layouts, buffers.count * sizeof(Layout));
    inputs_ = 0;
    for (int index = 0; index < buffers.count; ++index) {
      Buffer& buffer = buffers.all[index];
      if (!buffer.allocate(layouts[index]))
        give_up(Cause::setup, 0, "there is no memory for the problem");
      if (!buffer.is_input()) continue;
      receive(buffer.input(), buffer.layout.bytes);
      input_buffers_[inputs_++] = &buffer;
    }
    device_.load();
    if (before_each_case != nullptr) before_each_case();
  }

  void run() {
    for (int set = 0; set < order_.value_sets; ++set) {
      receive(values_[set], (buffers.count + 1) * sizeof(Value));
      for (int index = 0; index < buffers.count; ++index) {
        values_[set][index].address = device_.address_of(index);
      }
    }
    if (order_.changes > 0) receive(changes_, inputs_ * sizeof(Changes));
    for (const Buffer& buffer : buffers) {
      if (buffer.layout.role == Role::out)
        std::memset(buffer.data, buffer.layout.poison, buffer.layout.bytes);
    }
    device_.poison();
    const double start = nanoseconds();
    send("", 1);  // From here on, the time limit counts.

    Summary summary{};
    if (order_.task == Task::fill) {
      summary.has_filled = fill();
    } else {
      summary.cores = time_batches();
    }
    summary.elapsed = nanoseconds() - start;
    std::fflush(stdout);
    device_.finish(summary);
    summary.cpu_time += nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    send(&summary, sizeof summary);
    for (const Buffer& buffer : buffers) send(buffer.data, buffer.layout.bytes);
  }

  int fill() {
    std::srand(order_.seed);
    restore();
    return speedlab_fill(values_[0]);
  }

  void restore() {
    for (const Buffer& buffer : buffers) {
      if (buffer.start != nullptr) std::memcpy(buffer.data, buffer.start, buffer.layout.bytes);
    }
  }

  const Value* next_input() {
    for (int change = 0; change < order_.changes; ++change) {
      for (int input = 0; input < inputs_; ++input) {
        changes_[input].apply(input_buffers_[input]->input(), input_buffers_[input]->layout);
      }
    }
    if (++value_set_ == order_.value_sets) value_set_ = 0;
    return values_[value_set_];
  }

  /// Gives the cores that they kept busy.
  double time_batches() {
    const double first_wall = nanoseconds();
    const double first_cpu = nanoseconds(CLOCK_PROCESS_CPUTIME_ID);
    double last_sent = first_wall;
    BatchTime waiting[most_waiting_notices];
    int count = 0;
    value_set_ = -1;
    for (int turn = -order_.lead_in; turn < order_.timings; ++turn) {
      const bool is_last = turn + 1 == order_.timings;
      const BatchTime notice = time_batch(is_last);
      if (turn < 0) continue;
      waiting[count++] = notice;
      // Each message wakes Speedlab, which would take a core from the next timing.
      if (notice.spans > 0 || is_last || count == most_waiting_notices ||
          nanoseconds() - last_sent > 50e6) {
        send(waiting, count * sizeof(BatchTime));
        send(device_.spans(), notice.spans * sizeof(Span));
        count = 0;
        last_sent = nanoseconds();
      }
    }
    return (nanoseconds(CLOCK_PROCESS_CPUTIME_ID) - first_cpu) / (nanoseconds() - first_wall);
  }

  BatchTime time_batch(bool is_last) {
    const Value* values = next_input();
    restore();
    // A write to an input then faults, and so shows its line.
    if (order_.changes == 0) {
      for (const Buffer& buffer : buffers) {
        if (buffer.layout.role == Role::in) device_.lock_input(buffer);
      }
    }
    errno = 0;
    const double start = nanoseconds();
    int spans = 0;
    if (order_.task == Task::solve_in_parts) {
      spans = device_.execute_in_parts(values, start);
    } else {
      device_.execute(values);
      for (std::int64_t done = 1; done < order_.batch; ++done) device_.execute(next_input());
    }
    const double end = nanoseconds();
    // Work that goes on in another thread must not get its answer in for free.
    for (const Buffer& buffer : buffers) {
      if (is_last && buffer.is_output()) buffer.lock();
    }
    BatchTime notice{end - start, spans};
    if (after_each_batch != nullptr) after_each_batch(notice);
    return notice;
  }

  Device& device_;
  Order order_{};
  Value values_[most_value_sets][most_parameters + 1];
  int value_set_ = 0;
  Buffer* input_buffers_[most_parameters]{};
  Changes changes_[most_parameters];
  int inputs_ = 0;
};

/// The sums among the buffers, which each execution begins by clearing.
class Sums {
 public:
  void find() {
    count_ = 0;
    for (const Buffer& buffer : buffers) {
      if (buffer.layout.role == Role::sum) sums_[count_++] = &buffer;
    }
  }

  void clear() const {
    for (int index = 0; index < count_; ++index) {
      std::memset(sums_[index]->data, 0, sums_[index]->layout.bytes);
    }
  }

 private:
  const Buffer* sums_[most_parameters]{};
  int count_ = 0;
};

}  // namespace speedlab::worker
