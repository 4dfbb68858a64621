// What a worker may use and see.
#pragma once

#include "compute/code/worker_link.hpp"

namespace speedlab {

constexpr Index most_worker_output = Index{16} << 20;

/// Room for the problem and for working copies of it. A whole program's size is its own affair.
Index usual_memory_limit(const WorkerSetting& setting);

Index room_for_stacks(const WorkerSetting& setting);

/// The worker's command, in the sandbox, with its files laid out in `folder`.
Confinement worker_confinement(const WorkerSetting& setting, const std::filesystem::path& folder,
                               Index memory, const WorkerKeeper& keeper);

}  // namespace speedlab
