// One run of a file under a probe, in a worker of its own. It gives no time and no verdict.
#pragma once

#include <vector>

#include "compute/code/worker/probe_records.hpp"
#include "compute/diagnosis/subject.hpp"

namespace speedlab {

template <class Item>
struct ProbeRecord {
  std::vector<Item> items;
  int whole_calls = 0;  ///< With none, the time ran out in the first.
  worker::HardwareCounts hardware{};
};

struct ProbeRun {
  const Subject& subject;
  const Program& program;
  Problem& problem;
  int threads = 1;
  Seconds deadline{1};
};

// These throw CaseFailure if the code ends the worker, and Interrupted.
ProbeRecord<worker::Sample> take_time_samples(const ProbeRun& run);
ProbeRecord<worker::AccessSite> follow_accesses(const ProbeRun& run);

}  // namespace speedlab
