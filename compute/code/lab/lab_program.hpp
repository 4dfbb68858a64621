#pragma once

#include <mutex>
#include <optional>

#include "compute/code/worker_link.hpp"

namespace speedlab {

/// A piece of a lab's own code, in a worker of its own, for any thread that asks.
class LabProgram {
 public:
  /// `name` is the file's, for messages. Throws InputError if it did not compile.
  LabProgram(const std::string& name, Program program, const WorkerSetting& setting);
  LabProgram(const LabProgram&) = delete;
  LabProgram& operator=(const LabProgram&) = delete;
  ~LabProgram() = default;

  /// Throws CaseFailure if the code fails, and Unavailable if the machine does.
  RoundOutcome call(const Slots& slots, const Round& round);
  /// Throws InputError in place of CaseFailure, since the code on trial is not to blame. `failing`
  /// completes the file's name: "gave no answer".
  RoundOutcome require(const Slots& slots, const Round& round, std::string_view failing);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] Seconds cpu_time() const { return worker_ ? worker_->cpu_time() : Seconds{}; }

 private:
  std::string name_;
  Program program_;
  WorkerSetting setting_;
  std::mutex mutex_;
  std::optional<WorkerLink> worker_;
};

}  // namespace speedlab
