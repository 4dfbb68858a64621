// Runs CUDA code on the CPU, under the emulator in compute/code/worker/emulator/.

#include <fmt/format.h>

#include "compute/base/errors.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/emulator_notes.hpp"
#include "compute/code/worker_faults.hpp"

namespace speedlab {

Inspection emulate(const CheckTarget& target) {
  const ProgramImage image(target.program.file);
  WorkerSetting worker = target.worker_setting();
  worker.variables = cuda_variables_in(image);
  worker.environment = {fmt::format("SPEEDLAB_CHECK_SECONDS={}", worker.time_limit.count())};
  worker.time_limit *=
      4;  // The emulator stops itself, and can say where. It counts the CPU's time.
  const CheckedRun run = target.run(worker);

  Inspection inspection{.checks = {"races, bounds, unset memory, barriers, pointers and launches, "
                                   "with each CUDA thread run on the CPU"},
                        .output = shown_output(run.output)};
  const EmulatorSummary summary =
      read_emulator_notes(run.last_words, image, target.file, target.tools.workload(), inspection);
  if (!summary.has_launched && inspection.findings.empty()) {
    if (run.end && run.is_whole(target.tools.oracle == nullptr) &&
        fault_in(run.last_words)->number != 0) {
      inspection.end = Inspection::End::refused;
      inspection.reason =
          "It gives up before its first launch. Here it can open no file, and its one argument is "
          "--size.";
      return inspection;
    }
    inspection.remarks.emplace_back("It launched no kernel.");
  }
  target.add_outcome(run, summary.output_line, inspection);
  return inspection;
}

}  // namespace speedlab
