// Sends each fault once, however many threads have it.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "compute/code/worker/emulator/threads.hpp"
#include "compute/code/worker/orders.hpp"

namespace speedlab::worker {

inline void send_note(const Observation& note) {
  if (is_rehearsal && note.event != Event::launch) return;
  [[maybe_unused]] const ssize_t written = write(fault_stream, &note, sizeof note);
}

/// Whether a fault of this kind at these places is new.
inline bool is_news(Event event, Address one, Address other = 0) {
  constexpr std::size_t slots = 1024;
  constexpr int most_faults = 300;
  static std::uint64_t seen[slots];
  static int count = 0;
  const std::uint64_t key = (one << 34 ^ other << 6 ^ static_cast<std::uint64_t>(event)) + 1;
  std::size_t at = key * 0x9E3779B97F4A7C15U >> 54;
  while (seen[at] != 0 && seen[at] != key) at = (at + 1) % slots;
  if (seen[at] == key || count == most_faults) return false;
  seen[at] = key;
  ++count;
  return true;
}

inline int dimensions_of(const dim3& size) {
  if (size.z > 1) return 3;
  return size.y > 1 ? 2 : 1;
}

inline Observation note_of(Event event, const Thread& thread) {
  Observation note;
  note.event = event;
  note.dimensions[0] = dimensions_of(grid.size);
  note.dimensions[1] = dimensions_of(grid.block_size);
  note.actor = actor_of(thread);
  return note;
}

inline Observation host_note(Event event, const char* text = "") {
  Observation note;
  note.event = event;
  note.actor.stack = host_stack();
  std::strncpy(note.text, text, sizeof note.text - 1);
  return note;
}

/// Of whoever is running.
inline Observation own_note(Event event, const char* text = "") {
  Observation note = grid.running != nullptr ? note_of(event, *grid.running) : host_note(event);
  std::strncpy(note.text, text, sizeof note.text - 1);
  return note;
}

inline void send_host_note(const Observation& note) {
  Address key = 0;
  for (const std::uint64_t frame : note.actor.stack.frames) key = key * 31 + frame;
  if (is_news(note.event, 0, key)) send_note(note);
}

[[noreturn]] inline void stop_with(const Observation& note) {
  send_note(note);
  std::fflush(stdout);
  give_up(Cause::checker_stop, 0);
}

}  // namespace speedlab::worker
