#pragma once

#include "compute/code/oracle.hpp"
#include "compute/code/prepared_file.hpp"
#include "compute/measure/executor.hpp"

namespace speedlab {

/// Runs a file's awkward cases, and then its timed one, in a worker. The arguments must outlive it.
std::unique_ptr<Executor> file_executor(const RunSetting& setting, const CodeTools& tools,
                                        const PreparedFile& file, Result& result);

}  // namespace speedlab
