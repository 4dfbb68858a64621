#pragma once

#include "compute/code/code_tools.hpp"
#include "compute/code/lab/lab_program.hpp"

namespace speedlab {

/// The `judge` of a lab's tests.cpp.
class LabJudge {
 public:
  /// Compiles it. Throws InputError, which says what parameters it must have.
  LabJudge(const Workload& workload, CodeFile tests, const CodeTools& tools,
           const WorkerSetting& setting);

  /// An answer on which the judge itself crashes is a wrong one.
  Judgement judge(const Slots& got, const Slots& wanted);

  [[nodiscard]] Seconds cpu_time() const { return program_.cpu_time(); }

 private:
  Workload call_;  ///< Room for its words, the lab's parameters, and the reference's outputs.
  LabProgram program_;
};

/// The workload as its tests.cpp is compiled: with all parameters, and none of the students' rules.
Workload as_tests_see(Workload workload, const std::string& function);

}  // namespace speedlab
