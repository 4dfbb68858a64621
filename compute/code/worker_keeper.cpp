#include "compute/code/worker_keeper.hpp"

#include "compute/code/worker_confinement.hpp"
#include "compute/code/worker_faults.hpp"

namespace speedlab {

Confinement WorkerKeeper::launch(Confinement worker, const Access& access) const {
  return setting_.sandbox.confine(std::move(worker), access);
}

void WorkerKeeper::require_alive(ConfinedProcess& process, const Printed& earlier,
                                 const std::vector<const Parameter*>& parameters) {
  const auto ending = process.ending();
  if (!ending) return;
  process.end({});
  process.listen({});
  throw fault_of_ended_worker(setting_,
                              {*ending, process.last_words(), earlier.text() + process.output(),
                               memory_, memory_ < usual_memory_limit(setting_)},
                              parameters);
}

}  // namespace speedlab
