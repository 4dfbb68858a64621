#pragma once

#include "compute/model/report.hpp"

namespace speedlab {

/// Adds to a finished report the results that earlier texts of its files had in `before`, so that
/// progress shows. Only those on the same problem, inputs, threads, blocks and hardware are taken,
/// and of each file the latest five.
void add_earlier_attempts(Report& report, const Report& before);

/// The text that a result of code ran. Null for any other result.
const CodeFile* code_of(const Report& report, const Result& result);

}  // namespace speedlab
