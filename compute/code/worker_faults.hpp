#pragma once

#include "compute/code/worker_link.hpp"

namespace speedlab {

struct WorkerRemains {
  ConfinedProcess::Ending ending;
  std::string last_words;
  std::string output;
  Index memory_limit;
  bool is_short_of_memory;  ///< The machine had less free than the code is due.
};

/// A worker's last words are any number of the emulator's Notes, and then perhaps a ExitReport.
std::size_t notes_before_fault(std::string_view last_words);
std::optional<worker::ExitReport> fault_in(std::string_view last_words);

/// A sanitizer that runs out of memory ends the program with a report, which is of no fault.
std::string_view before_sanitizer_ran_out(std::string_view output);

/// Whether a whole program crashed or gave up because it was refused memory.
bool lacked_memory(std::string_view last_words, std::string_view output);

/// Why a worker ended, in a student's words, and at which of their lines.
CaseFailure fault_of_ended_worker(const WorkerSetting& setting, const WorkerRemains& remains,
                                  const std::vector<const Parameter*>& parameters);

}  // namespace speedlab
