// A diagnosis in words, for the terminal and the window.
#pragma once

#include <string>

#include "compute/model/diagnosis.hpp"

namespace speedlab {

/// The one sentence that opens it: the worst cause, that none was found, or why nothing was
/// measured.
std::string diagnosis_headline(const Diagnosis& diagnosis);

/// "Vectorised, 256 bits at a time." or "Not vectorised: " and the reason.
std::string loop_sentence(const HotLoop& loop);

/// A diagnosis's remarks, one to a line. The warnings stand near its headline, which they put in
/// doubt, and the others at its end.
struct SortedRemarks {
  std::string warnings;
  std::string others;
};

SortedRemarks sort_remarks(const Diagnosis& diagnosis);

std::string diagnosis_text(const Diagnosis& diagnosis);

/// The instructions of the hot loops, each with its line and its share of the time.
std::string assembly_text(const Diagnosis& diagnosis);

}  // namespace speedlab
