#pragma once

#include <exception>

#include "compute/code/check/checker.hpp"
#include "compute/measure/watchdog.hpp"
#include "compute/model/verdict.hpp"

// Compiling and checking come before all timing, so that they can use every core.

namespace speedlab {

struct PreparedFile {
  const CodeFile* code = nullptr;
  bool is_emulated = false;          ///< There is no GPU for it.
  std::optional<Program> program{};  ///< For timing. Emulated code has one only where nvcc is.
  std::exception_ptr trouble{};      ///< The machine's, if it could not be compiled or checked.
  std::map<CheckScope, Inspection> inspections{};  ///< Each by all of its back end's checkers.
  std::map<Job, CheckScope> scopes{};
  std::string driver_trouble{};  ///< Why a .cl file is emulated, though there is a device for it.

  /// Throws the trouble, if there was any.
  [[nodiscard]] Evidence evidence_for(const Job& job) const;

  /// Empty for a lab's reference.
  [[nodiscard]] const Inspection& inspection_for(const Job& job) const;
};

/// In the order of the plan's files. `counted_size` is as in CheckScope. Throws Interrupted.
std::vector<PreparedFile> prepare_files(const Plan& plan, const Machine& machine,
                                        const CodeTools& tools, std::optional<Index> counted_size,
                                        const ActivityListener& on_activity);

/// What the compiler and the checkers alone say. `program` is empty where none was needed.
Evidence evidence_before_running(const CodeFile& file, const std::optional<Program>& program,
                                 const Inspection& inspection, bool is_only_run);

}  // namespace speedlab
