#pragma once

#include <functional>

#include "compute/measure/executor.hpp"

namespace speedlab {

/// Gathers all that there is to know of one job's code: it runs the cases, and samples code that
/// may yet pass. `problem` is called only if the code runs. Trouble that no case explains is an
/// exception, which leaves what is known so far in `result`.
Evidence gather_evidence(const RunSetting& setting, Executor& executor,
                         const std::function<Problem&()>& problem, Result& result);

}  // namespace speedlab
