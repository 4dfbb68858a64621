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
  [[nodiscard]] WarpAccess warp_of(const worker::Observation& note) const;
};

std::string text_in(const worker::Observation& note);

/// For an event before Event::unsupported.
Finding finding_of(const worker::Observation& note, const NoteContext& context);

/// Whether an event that ends the program shows a loop without end, and not just much work.
bool is_endless(const worker::Observation& note);

/// For one that ends the program, with advice.
std::string reason_to_stop(const worker::Observation& note, const NoteContext& context);

}  // namespace speedlab
