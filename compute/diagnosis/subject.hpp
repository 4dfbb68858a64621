#pragma once

#include "compute/code/prepared_file.hpp"
#include "compute/model/diagnosis.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// A file that has had its ordinary run, with no fault found.
struct Subject {
  const CodeTools& tools;
  const PreparedFile& file;
  const Report& report;
  const Result& result;  ///< It has a time only if it passed.
  const DiagnosisListener& tell;
};

}  // namespace speedlab
