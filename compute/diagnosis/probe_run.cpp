#include "compute/diagnosis/probe_run.hpp"

#include <fmt/format.h>

#include <cstring>

#include "compute/code/worker_faults.hpp"
#include "compute/code/worker_link.hpp"

namespace speedlab {
namespace {

WorkerSetting probe_setting(const ProbeRun& run) {
  const Subject& subject = run.subject;
  const Caches& caches = subject.report.machine.cpu.caches;
  WorkerSetting setting{subject.tools.sandbox, run.program, subject.result.job.backend,
                        run.threads};
  setting.problem_bytes =
      subject.report.workload.memory(run.problem.input().size, run.problem.input().options);
  setting.time_limit = run.deadline + Seconds(3);  // For code that has blocked the probe's signal.
  setting.cancel = subject.tools.cancel;
  setting.environment = {fmt::format("SPEEDLAB_PROBE_MS={:.0f}", 1000 * run.deadline.count()),
                         fmt::format("SPEEDLAB_L1_BYTES={}", caches.level1),
                         fmt::format("SPEEDLAB_L2_BYTES={}", caches.level2)};
  return setting;
}

template <class Item>
ProbeRecord<Item> record_in(std::string_view words) {
  worker::ProbeHeader header{};
  words.remove_prefix(sizeof(worker::ExitReport));
  if (words.size() < sizeof header) return {};
  std::memcpy(&header, words.data(), sizeof header);
  words.remove_prefix(sizeof header);
  ProbeRecord<Item> record{
      std::vector<Item>(std::min<std::size_t>(header.items, words.size() / sizeof(Item))),
      static_cast<int>(header.whole_calls), header.hardware};
  words.copy(reinterpret_cast<char*>(record.items.data()), record.items.size() * sizeof(Item));
  return record;
}

template <class Item>
ProbeRecord<Item> probe(const ProbeRun& run) {
  WorkerLink worker(probe_setting(run));
  const Slots slots = slots_of(run.problem);
  // Inputs that never change would be locked before each call, which takes longer than a short one.
  const int changes = has_inputs(slots) && !run.subject.tools.oracle->fill ? 1 : 0;
  try {
    worker.load(slots);
    worker.run(slots, {.lead_in = std::numeric_limits<int>::max() / 2, .changes = changes});
  } catch (const CaseFailure&) {
    const std::optional<worker::ExitReport> end = fault_in(worker.last_words());
    if (!end || end->cause != worker::Cause::checker_stop) throw;
    return record_in<Item>(worker.last_words());
  }
  return {};
}

}  // namespace

ProbeRecord<worker::Sample> take_time_samples(const ProbeRun& run) {
  return probe<worker::Sample>(run);
}

ProbeRecord<worker::AccessSite> follow_accesses(const ProbeRun& run) {
  return probe<worker::AccessSite>(run);
}

}  // namespace speedlab
