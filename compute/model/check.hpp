// What the checker found in a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/model/case_outcome.hpp"
#include "compute/model/finding.hpp"
#include "compute/model/invocation.hpp"
#include "compute/model/one_call.hpp"
#include "compute/model/plan.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

struct CheckRequest {
  CodeFile file;
  /// Its first size, thread count, block and options are checked. Without a workload, the file is
  /// a whole program.
  Plan plan{};
  std::optional<Index> size{};    ///< At which accesses are counted; a whole program's argument.
  Invocation invocation{};        ///< For a whole program.
  std::optional<OneCall> only{};  ///< In place of all the cases.
};

/// The costliest access of a line to global memory, in sectors, or to shared memory, in passes.
struct LineCost {
  std::string header;  ///< Empty for the file itself.
  int line = 0;
  double mean = 0;
  double least = 0;  ///< That the same bytes would need.
  int worst = 0;     ///< Of `example`.
  WarpAccess example;
};

/// How much of CUDA code's work the emulator watched closely. The other blocks ran fast, with only
/// their bounds checked.
struct Coverage {
  Index launches = 0;
  Index blocks = 0;  ///< Of all the launches together.
  Index watched_blocks = 0;
};

/// What one checker, or several, made of a file.
struct Inspection {
  enum class End {
    complete,
    too_large,  ///< For the checker. The findings so far stand, as after the next.
    endless,    ///< The code did not come to its end.
    not_compiled,
    refused  ///< It needs what the checker, or this machine, lacks.
  };

  End end = End::complete;
  std::string reason{};  ///< For any other end.
  int reason_line = 0;
  std::vector<Diagnostic> errors{};   ///< The compiler's.
  Index largest_size = 0;             ///< Of the cases, if all were right.
  Index counted_size = 0;             ///< At which the costs were counted.
  std::vector<std::string> checks{};  ///< Those that ran, in words.
  std::vector<Unchecked> unchecked{};
  std::vector<std::string> remarks{};
  std::vector<Finding> findings{};
  std::vector<LineCost> costs{};
  Printed output{};
  Coverage coverage{};
  std::optional<ShownCall> call{};  ///< The smallest that failed, or the only one that was made.
  /// Beyond one of `solve`'s arrays, which a GPU's guard zones show too. It is not kept.
  bool has_stray_write = false;
};

/// What Check shows: the verdict that Run and Mark give too, with all that was found.
struct CheckReport : Inspection {
  std::string file;
  Status status = Status::pending;
  Index full_size = 0;  ///< The size asked for, if its answer was right there.
  bool is_of_one_call = false;
  std::optional<FollowedThread> followed{};
  std::vector<CaseOutcome> cases{};  ///< A lab's.

  [[nodiscard]] std::string file_of(const std::string& header) const {
    return header.empty() ? file : header;
  }
};

}  // namespace speedlab
