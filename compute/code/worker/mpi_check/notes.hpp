// Tells Speedlab of a finding, and begins each wrapper of an MPI call.
#pragma once

#include <execinfo.h>
#include <mpi.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>

#include "compute/code/worker/faults.hpp"
#include "compute/code/worker/mpi_check/board.hpp"

namespace speedlab::mpi_check {

enum class Phase { before_init, watching, unwatched, after_finalize };

inline Phase phase = Phase::before_init;
inline thread_local Site here{};  ///< The call that the rank is in.

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): the compiler checks only such a format.
[[gnu::format(printf, 1, 2)]] inline std::string text(const char* format, ...) {
  char letters[2000];
  va_list values;
  va_start(values, format);
  std::vsnprintf(letters, sizeof letters, format, values);
  va_end(values);
  return letters;
}

template <std::size_t room>
void copy_text(char (&to)[room], const std::string& from) {
  to[from.copy(to, room - 1)] = '\0';
}

/// Speedlab puts "line 12" in its place.
inline std::string line_at(std::uint64_t address) {
  return text("@0x%llx", static_cast<unsigned long long>(address));
}

inline std::string call_at(const Site& site) {
  return site.call + (" at " + line_at(site.address));
}

/// The place of a fault that no wrapper has met.
inline std::string whole_stack() {
  void* frames[32];
  const int depth = backtrace(frames, 32);
  std::string place;
  for (int index = 0; index < depth; ++index)
    place += line_at(reinterpret_cast<std::uint64_t>(frames[index]) - 1);
  return place;
}

/// A rank notes one finding of a kind for each place.
inline void note(const char* kind, const std::string& place, const std::string& words) {
  static auto& noted = *new std::set<std::string>;  // It is still needed while the program exits.
  if (!noted.insert(kind + place).second) return;
  const std::string line = text("%s%s %s|%s\n", note_mark, kind, place.c_str(), words.c_str());
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
}

inline void note_unchecked(const std::string& reason) { note(unchecked_note, "", reason); }

/// For a fault after which the program cannot go on. Only the first rank to meet one tells of it.
[[noreturn]] inline void stop(const char* kind, const std::string& place,
                              const std::string& words) {
  std::fflush(stdout);
  while (board != nullptr && board->is_stopped.exchange(true)) pause();
  note(kind, place, words);
  worker::give_up(worker::Cause::checker_stop, 0);
}

/// The words follow the name of the call that the rank is in.
[[noreturn]] inline void refuse(const std::string& words, const char* kind = "mismatch") {
  stop(kind, line_at(here.address), text("On rank %d, %s %s", my_rank, here.call, words.c_str()));
}

template <class Target>
void require_pointer(const Target* pointer, const char* what) {
  if (pointer == nullptr)
    refuse(text("gets a null pointer for its %s. Pass a variable's address.", what), "pointer");
}

inline int require_room(int index) {
  if (index != 0) return index;
  stop(unchecked_note, "", "It has more messages under way than the checker can hold.");
}

/// Whether the call is to be watched.
inline bool enter(const char* call, const void* return_address) {
  here.address = reinterpret_cast<std::uint64_t>(return_address) - 1;
  std::snprintf(here.call, sizeof here.call, "%s", call);
  if (phase == Phase::before_init || phase == Phase::after_finalize) {
    stop("mismatch", line_at(here.address),
         text("%s comes %s. Put every MPI call between MPI_Init and MPI_Finalize.", call,
              phase == Phase::before_init ? "before MPI_Init" : "after MPI_Finalize"));
  }
  return phase == Phase::watching;
}

}  // namespace speedlab::mpi_check

/// A wrapper's first statement.
#define SPEEDLAB_WATCH(call, ...)      \
  using namespace speedlab::mpi_check; \
  if (!enter(#call, __builtin_return_address(0))) return P##call(__VA_ARGS__)
