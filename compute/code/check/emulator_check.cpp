// Runs CUDA code on the CPU, under the emulator in compute/code/worker/emulator/.

#include <fmt/format.h>

#include "compute/base/errors.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/check/emulator_notes.hpp"
#include "compute/code/worker_faults.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {

namespace {

/// GCC tells the emulator nothing of a structure that a call returns, whose cells then seem unset.
void require_every_write_seen(const CheckTarget& target, const Inspection& inspection) {
  if (target.program.toolchain.is_clang ||
      std::ranges::count(inspection.findings, FindingKind::uninitialised, &Finding::kind) == 0) {
    return;
  }
  const Tokens tokens(whole_code(target.file));
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    const std::string& word = tokens[at].text;
    if (word != "struct" && word != "class" && !word.starts_with("make_")) continue;
    throw Unavailable(
        "With GCC, the checker cannot see all of a structure's writes. It uses Clang where that is "
        "installed: sudo apt-get install clang-19 libomp-19-dev libclang-rt-19-dev");
  }
}

}  // namespace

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
  inspection.coverage.launches = summary.has_launched ? 1 : 0;
  require_every_write_seen(target, inspection);
  if (run.has_skipped_cases)
    inspection.remarks.emplace_back("Some of the small sizes were left out, to save time.");
  target.add_outcome(run, summary.output_line, inspection);
  return inspection;
}

}  // namespace speedlab
