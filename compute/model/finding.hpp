#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compute/base/range.hpp"
#include "compute/model/code_file.hpp"

// What a checker says about a file.

namespace speedlab {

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
  /// Its blockDim, in the dimensions that it uses. Empty where it uses only the first.
  std::vector<int> block_size{};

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

/// docs/checking.md says what each means.
enum class FindingKind {
  race,
  bounds,
  uninitialised,
  barrier,
  pointer,
  launch,
  wrong,
  crash,
  undefined,
  deadlock,
  mismatch
};

inline constexpr std::array finding_kind_ids{"race",      "bounds",   "uninitialised", "barrier",
                                             "pointer",   "launch",   "wrong",         "crash",
                                             "undefined", "deadlock", "mismatch"};

constexpr const char* id_of(FindingKind kind) {
  return finding_kind_ids.at(static_cast<std::size_t>(kind));
}

struct Finding {
  FindingKind kind = FindingKind::wrong;
  std::string header;  ///< Empty for the file itself.
  int line = 0;        ///< 0 where there is none, like the next.
  int other_line = 0;
  std::string message;
  std::optional<Collision> collision{};
  Severity severity = Severity::error;  ///< A warning is shown, and changes no verdict.

  [[nodiscard]] bool is_fault() const { return severity == Severity::error; }
  bool operator==(const Finding&) const = default;
};

/// What the checkers look for.
enum class Check { races, memory, barriers, answer, messages };

inline constexpr std::array check_ids{"races", "memory", "barriers", "answer", "messages"};

constexpr const char* id_of(Check check) { return check_ids.at(static_cast<std::size_t>(check)); }

/// What follows "not checked for".
constexpr const char* sought_by(Check check) {
  constexpr std::array sought{"races", "memory faults", "barrier faults",
                              "its answer at the full size", "faults in its messages"};
  return sought.at(static_cast<std::size_t>(check));
}

/// Checks that apply to a file, and could not run.
struct Unchecked {
  std::vector<Check> checks;
  std::string reason;

  /// "Not checked for races. " and the reason.
  [[nodiscard]] std::string sentence() const;
};

}  // namespace speedlab
