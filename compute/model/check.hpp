// What the checker found in a file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/model/plan.hpp"

namespace speedlab {

struct CheckRequest {
  CodeFile file;
  /// For its workload or lab, options, block and time limit. Without a workload, the file is a
  /// whole program.
  Plan plan{};
  std::optional<Index> size{};
};

/// One request of a warp to one array.
struct WarpAccess {
  std::string array;
  bool is_shared = false;
  bool writes = false;
  int width = 4;         ///< The bytes that each thread asks for.
  std::string block;     ///< "0" or "(1, 0)".
  int first_thread = 0;  ///< Lane 0's place in its block.
  /// For each of the 32 lanes, in bytes from the array's start. Empty for one that takes no part.
  std::vector<std::optional<Index>> offsets;

  bool operator==(const WarpAccess&) const = default;
};

/// Two threads of a race. The second is one of `warp`.
struct Collision {
  struct Party {
    std::string thread;  ///< "thread 3 of block 0".
    std::string act;     ///< "reads", "writes" or "updates".
    int line = 0;
    int lane = -1;  ///< In `warp`, if it is of that one.

    bool operator==(const Party&) const = default;
  };

  std::string cell;  ///< "*count" or "c[5]".
  Party first;
  Party second;
  WarpAccess warp;

  bool operator==(const Collision&) const = default;
};

struct CheckFinding {
  std::string kind;  ///< docs/checking.md lists them.
  std::string file;
  int line = 0;  ///< 0 where there is none, like the next.
  int other_line = 0;
  std::string message;
  std::optional<Collision> collision{};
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
  std::vector<CheckFinding> findings{};
  std::vector<LineCost> costs{};
  std::string output{};  ///< The start of what the code printed.
};

}  // namespace speedlab
