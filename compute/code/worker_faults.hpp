#pragma once

#include "compute/code/worker_link.hpp"

namespace speedlab {

struct WorkerRemains {
  ConfinedProcess::Ending ending;
  std::string last_words;
  std::string output;
  Index memory_limit;
};

/// Why a worker ended, in a student's words, and at which of their lines.
CodeFault fault_of_ended_worker(const WorkerSetting& setting, const WorkerRemains& remains,
                                const std::vector<const Parameter*>& parameters);

}  // namespace speedlab
