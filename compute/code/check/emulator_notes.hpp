#pragma once

#include "compute/code/program_image.hpp"
#include "compute/code/worker/observations.hpp"
#include "compute/code/worker_link.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

struct EmulatorSummary {
  bool has_given_times = false;  ///< The program has asked for the time between two events.
  /// Those of the findings that are faults for reading unset shared memory.
  std::vector<Finding> unset_shared;
  bool waits = false;   ///< It ended in a kernel that waits for ever.
  int output_line = 0;  ///< One at which a kernel writes one of `solve`'s outputs.
};

std::vector<worker::Observation> notes_in(std::string_view bytes);

/// Of what the kernels of a trial wrote.
std::int64_t digest_in(std::string_view last_words);

/// Adds to the report the findings, the costs and any reason to stop that an emulating worker has
/// sent.
EmulatorSummary read_emulator_notes(std::string_view last_words, const ProgramImage& lines,
                                    const CodeFile& file, const Workload* workload,
                                    Inspection& report);

}  // namespace speedlab
