// What the checker found in a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/model/finding.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

struct CheckRequest {
  CodeFile file;
  /// For its workload or lab, options, block and time limit. Without a workload, the file is a
  /// whole program.
  Plan plan{};
  std::optional<Index> size{};
};

/// The costliest access of a line to global memory, in sectors, or to shared memory, in passes.
struct LineCost {
  std::string file;
  int line = 0;
  double mean = 0;
  double least = 0;  ///< That the same bytes would need.
  int worst = 0;     ///< Of `example`.
  WarpAccess example;
};

struct CheckReport {
  enum class End {
    complete,
    stopped,  ///< Too large, or endless. The findings so far stand.
    not_compiled,
    refused  ///< It needs what the checker, or this machine, lacks.
  };

  std::string file;
  End end = End::complete;
  std::string reason{};  ///< For any other end.
  int reason_line = 0;
  std::vector<Diagnostic> errors{};   ///< The compiler's.
  std::string scope{};                ///< The sizes that were tried.
  Index largest_size = 0;             ///< Of those, if there was no finding.
  std::vector<std::string> checks{};  ///< Those that ran.
  std::vector<std::string> left_out{};
  std::vector<Finding> findings{};
  std::vector<LineCost> costs{};
  std::string output{};  ///< The start of what the code printed.
};

}  // namespace speedlab
