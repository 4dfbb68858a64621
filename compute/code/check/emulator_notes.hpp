#pragma once

#include "compute/code/worker_link.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

/// Adds to the report the findings, the costs and any reason to stop that an emulating worker has
/// sent. Gives a line at which a kernel writes one of `solve`'s outputs, or 0.
int read_emulator_notes(std::string_view last_words, const WorkerSetting& setting,
                        const CodeFile& file, const Workload* workload, CheckReport& report);

}  // namespace speedlab
