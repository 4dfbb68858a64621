// Sends each fault once, however many threads have it.
#pragma once

#include <cstdio>
#include <mutex>
#include <set>
#include <tuple>
#include <utility>

#include <atomic>
#include "compute/code/worker/emulator/places.hpp"
#include "compute/code/worker/faults.hpp"

namespace speedlab::worker {

inline std::atomic<bool> has_sent_fault = false;

inline void send_note(const Observation& note) {
  if (note.event < Event::unsupported && note.is_harmless == 0) has_sent_fault = true;
  [[maybe_unused]] const ssize_t written = write(fault_stream, &note, sizeof note);
}

[[noreturn]] inline void stop_with(const Observation& note) {
  send_note(note);
  // A signal may have come in the middle of a printf.
  if (ftrylockfile(stdout) == 0) std::fflush(stdout);
  give_up(Cause::checker_stop, 0);
}

inline Observation with_text(Observation note, const char* text) {
  std::strncpy(note.text, text, sizeof note.text - 1);
  return note;
}

inline Observation host_note(Event event, const char* text = "") {
  Observation note;
  note.event = event;
  note.actor.stack = present_stack();
  return with_text(note, text);
}

[[noreturn]] inline void stop_for_size(std::size_t bytes = 0) {
  Observation note = host_note(Event::too_large);
  note.numbers[0] = static_cast<std::int64_t>(bytes);
  stop_with(note);
}

class Reporter {
 public:
  /// Whether a fault of this kind at these places is new.
  bool is_news(Event event, Address one, Address other = 0, bool is_harmless = false) {
    constexpr std::size_t most_faults = 500;
    const std::scoped_lock lock(mutex_);
    return seen_.size() < most_faults && seen_.emplace(event, one, other, is_harmless).second;
  }

  /// For a note whose place is a stack.
  void send_once(const Observation& note) {
    if (is_news(note.event, 0, hash_of(note.actor.stack), note.is_harmless != 0)) send_note(note);
  }

  /// A fault ended a thread or a call, so what its work would have set is no further fault.
  bool has_lost_work = false;

 private:
  std::mutex mutex_;
  std::set<std::tuple<Event, Address, Address, bool>> seen_;
};

}  // namespace speedlab::worker
