// The notes under the form's fields. Each parses its field, and throws the InputError to show.
#pragma once

#include <QStringList>

#include <string>
#include <vector>

#include "compute/model/machine.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

/// What the lists of the size, threads and block fields offer.
QStringList size_presets(const Workload& workload);
QStringList thread_presets(const CpuInfo& cpu);
QStringList rank_presets(const CpuInfo& cpu);
QStringList block_presets();

std::string size_hint(const Workload& workload, const std::vector<Index>& sizes,
                      const Machine& machine);
std::string threads_hint(const std::string& typed, const Machine& machine);
std::string ranks_hint(const std::string& typed, const Machine& machine);
std::string block_hint(const std::string& typed, const Workload& workload);

/// Why MPI cannot run there, and what to do. Empty if it can, or if that is not known yet.
std::string on_missing_mpi(const Machine& machine);

}  // namespace speedlab
