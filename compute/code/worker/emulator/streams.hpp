// The order between the host and the work in CUDA's streams. Each piece of work is done before its
// call returns, and vector clocks say which pieces a real GPU might have run side by side.
#pragma once

#include <algorithm>
#include <vector>

#include "compute/code/worker/emulator/include/speedlab/runtime/all.h"
#include "compute/code/worker/emulator/places.hpp"

namespace speedlab::worker {

/// A launch, a copy or a fill: its stream, and its place there, from 1.
struct Ticket {
  std::size_t stream = 0;
  std::uint64_t number = 0;
};

/// How much of each stream's work is sure to be done.
class StreamClock {
 public:
  [[nodiscard]] bool covers(const Ticket& work) const {
    return work.stream < done_.size() && done_[work.stream] >= work.number;
  }

  void add(const Ticket& work) {
    done_.resize(std::max(done_.size(), work.stream + 1));
    done_[work.stream] = std::max(done_[work.stream], work.number);
  }

  void join(const StreamClock& other) {
    for (std::size_t stream = 0; stream < other.done_.size(); ++stream)
      add({stream, other.done_[stream]});
  }

  [[nodiscard]] bool covers(const StreamClock& other) const {
    for (std::size_t stream = 0; stream < other.done_.size(); ++stream) {
      if (other.done_[stream] > 0 && !covers(Ticket{stream, other.done_[stream]})) return false;
    }
    return true;
  }

 private:
  std::vector<std::uint64_t> done_;
};

/// A piece of work, with what is sure to be done before it starts.
struct Queued {
  Ticket ticket;
  StreamClock after;
  bool has_rivals = false;  ///< Some earlier work may still be running.
};

class Streams {
 public:
  /// The default stream is handle 0 or 1, and each thread's own is handle 2.
  Streams() : all_(3) {}

  cudaStream_t create(bool is_blocking) {
    const auto is_free = [&](const Stream& one) {
      return one.is_destroyed && host_.covers(one.clock);
    };
    auto stream = std::find_if(all_.begin(), all_.end(), is_free);
    if (stream == all_.end()) stream = all_.emplace(all_.end());
    stream->is_blocking = is_blocking;
    stream->is_destroyed = false;
    return reinterpret_cast<cudaStream_t>(stream - all_.begin());  // NOLINT(*-int-to-ptr)
  }

  [[nodiscard]] bool exists(cudaStream_t stream) const {
    return number_of(stream) < all_.size() && !all_[number_of(stream)].is_destroyed;
  }

  [[nodiscard]] bool is_blocking(cudaStream_t stream) const {
    return all_[number_of(stream)].is_blocking;
  }

  void destroy(cudaStream_t stream) {
    all_[number_of(stream)].is_destroyed = number_of(stream) > 2;
  }

  /// What the stream's next work waits for. The default stream and the blocking ones wait for each
  /// other.
  const StreamClock& reach(cudaStream_t handle) {
    Stream& stream = all_[number_of(handle)];
    stream.clock.join(host_);
    if (stream.is_blocking) stream.clock.join(all_[0].clock);
    for (std::size_t other = 1; number_of(handle) == 0 && other < all_.size(); ++other) {
      if (all_[other].is_blocking) stream.clock.join(all_[other].clock);
    }
    return stream.clock;
  }

  Queued queue(cudaStream_t handle) {
    Stream& stream = all_[number_of(handle)];
    Queued work{{number_of(handle), ++stream.count}, reach(handle)};
    work.has_rivals = !work.after.covers(issued_);
    work.after.add(work.ticket);
    stream.clock.add(work.ticket);
    issued_.add(work.ticket);
    is_idle_ = false;
    return work;
  }

  void make_wait(cudaStream_t stream, const StreamClock& clock) {
    all_[number_of(stream)].clock.join(clock);
  }

  void wait_for(const StreamClock& clock) {
    host_.join(clock);
    is_idle_ = host_.covers(issued_);
  }

  void wait_for_all() { wait_for(issued_); }

  /// A callback knows its stream's work to be done, and the rest of the host does not.
  template <class Function>
  void call_after(cudaStream_t stream, const Function& function) {
    const StreamClock before = host_;
    wait_for(reach(stream));
    function();
    host_ = before;
    is_idle_ = host_.covers(issued_);
  }

  [[nodiscard]] const StreamClock& host() const { return host_; }
  [[nodiscard]] bool is_idle() const { return is_idle_; }

 private:
  struct Stream {
    StreamClock clock;
    std::uint64_t count = 0;
    bool is_blocking = true;
    bool is_destroyed = false;
  };

  static std::size_t number_of(cudaStream_t stream) {
    const auto number = reinterpret_cast<Address>(stream);
    return number == 1 ? 0 : number;
  }

  std::vector<Stream> all_;
  StreamClock host_;  ///< All of the host's threads count as one.
  StreamClock issued_;
  volatile bool is_idle_ = true;  ///< The host's threads look at it without the lock.
};

}  // namespace speedlab::worker
