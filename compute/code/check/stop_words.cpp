// Says why the emulator ended a program.
#include <fmt/format.h>

#include "compute/base/quantities.hpp"
#include "compute/code/check/cuda_lacks.hpp"
#include "compute/code/check/note_words.hpp"

namespace speedlab {
namespace {

std::string line_text(const Diagnostic& place) {
  return fmt::format("line {}{}", place.line, place.header.empty() ? "" : " of " + place.header);
}

std::string on_waiting(const worker::Observation& note, const std::string& line) {
  if (note.numbers[0] == 0) {
    return fmt::format("A kernel spins at {}, waiting for a value that no thread will ever change.",
                       line);
  }
  return fmt::format(
      "A kernel spins at {}, with {} all waiting for later ones. A GPU starts only so many at "
      "once, so split the work into two launches.",
      line, count_of(note.numbers[0], "block"));
}

}  // namespace

bool is_endless(const worker::Observation& note) {
  return note.event == worker::Event::waits ||
         (note.event == worker::Event::too_long &&
          (note.numbers[2] != 0 || note.actor.is_thread == 0));
}

std::string reason_to_stop(const worker::Observation& note, const NoteContext& context) {
  using worker::Event;
  Diagnostic place = context.place_of(note.actor.stack);
  const std::string line = line_text(place);
  const char* shrink = context.workload != nullptr
                           ? "A smaller size may pass"
                           : "Make its sizes smaller for the check, or raise --time-limit";
  if (note.event == Event::unsupported) {
    place.message = text_in(note);
    return on_unsupported(place);
  }
  if (note.event == Event::waits) return on_waiting(note, line);
  if (note.event == Event::too_large) {
    return fmt::format(
        "It needs more memory than is free here{} ({}). Make its sizes smaller for the check.",
        note.numbers[0] > 0 ? ": " + format_bytes(note.numbers[0]) + " for the GPU" : "", line);
  }
  if (note.actor.is_thread == 0) {
    return fmt::format(
        "The host was still at {} at the time limit. Its loop has no end, or too much to do. {}.",
        line, shrink);
  }
  if (is_endless(note)) {
    return fmt::format(
        "A kernel spins: one block alone took most of the time limit, near {}. See that its loop "
        "ends, and soon.",
        line);
  }
  return fmt::format(
      "It has more work than a CPU can do within the time limit: the launch at {} had run {} of "
      "its {}. {}.",
      line_text(context.place_of(note.launch)), group_digits(note.numbers[0]),
      count_of(note.numbers[1], "block"), shrink);
}

}  // namespace speedlab
