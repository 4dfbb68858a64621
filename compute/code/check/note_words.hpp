// Puts the emulator's notes into a student's words.
#pragma once

#include "compute/code/program_image.hpp"
#include "compute/code/worker/observations.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

/// What a note's numbers and addresses stand for.
struct NoteContext {
  const CodeFile& file;
  const Workload* workload;  ///< Null for a whole program.
  const ProgramImage& lines;

  /// Line 0 where the stack leads to none of the user's.
  [[nodiscard]] Diagnostic place_of(const worker::Stack& stack) const;
  [[nodiscard]] std::string name_of(const worker::Array& array) const;
  /// "c[5]", "tile[1][0]", "*count", or "item 5 of an array from line 9".
  [[nodiscard]] std::string cell_of(const worker::Observation& note) const;
  [[nodiscard]] WarpAccess warp_of(const worker::Observation& note) const;
};

/// "thread (1, 0) of block 3", in the dimensions of the note's launch, or "the host".
std::string actor_name(const worker::Actor& actor, const worker::Observation& note);

std::string text_in(const worker::Observation& note);

/// For an event before Event::unsupported.
Finding finding_of(const worker::Observation& note, const NoteContext& context);

/// Whether an event that ends the program shows a loop without end, and not just much work.
bool is_endless(const worker::Observation& note);

/// For one that ends the program, with advice.
std::string reason_to_stop(const worker::Observation& note, const NoteContext& context);

}  // namespace speedlab
