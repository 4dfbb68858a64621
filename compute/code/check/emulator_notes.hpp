#pragma once

#include "compute/code/program_image.hpp"
#include "compute/code/worker_link.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

/// What the emulator must be told before the program starts.
std::vector<worker::Variable> cuda_variables_in(const ProgramImage& program);

struct EmulatorSummary {
  bool has_launched = false;
  int output_line = 0;  ///< One at which a kernel writes one of `solve`'s outputs.
};

/// Adds to the report the findings, the costs and any reason to stop that an emulating worker has
/// sent.
EmulatorSummary read_emulator_notes(std::string_view last_words, const ProgramImage& lines,
                                    const CodeFile& file, const Workload* workload,
                                    Inspection& report);

}  // namespace speedlab
