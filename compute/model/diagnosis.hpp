// Why a file is slow: what was measured outside the timed runs, and the causes that it shows.
#pragma once

#include <array>
#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compute/model/code_file.hpp"
#include "compute/model/finding.hpp"
#include "compute/model/plan.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

struct SourceLine {
  std::string header;  ///< Empty for the file itself.
  int line = 0;        ///< From 1; 0 where there is none.

  auto operator<=>(const SourceLine&) const = default;
};

/// docs/why-slow.md says how each is found.
enum class BottleneckKind {
  cache_misses,
  not_vectorised,
  false_sharing,
  lock_wait,
  imbalance,
  serial_part,
  too_little_work,
  uncoalesced,
  bank_conflict,
  divergence,
  atomic_contention,
  few_threads,
  copies,
  communication,
  at_the_limit
};

struct BottleneckRow {
  const char* id;     ///< In the JSON.
  const char* title;  ///< Its usual name, which is also its heading in the glossary.
};

/// In the enum's order.
inline constexpr std::array<BottleneckRow, 15> bottleneck_rows{{
    {"cache-misses", "Cache misses"},
    {"not-vectorised", "Not vectorised"},
    {"false-sharing", "False sharing"},
    {"lock-wait", "Lock contention"},
    {"imbalance", "Load imbalance"},
    {"serial-part", "Serial part"},
    {"too-little-work", "Too little work"},
    {"uncoalesced", "Uncoalesced access"},
    {"bank-conflict", "Bank conflict"},
    {"divergence", "Divergence"},
    {"atomic-contention", "Atomic contention"},
    {"few-threads", "Too few threads"},
    {"copies", "Copies"},
    {"communication", "Communication"},
    {"at-the-limit", "At the limit"},
}};

constexpr const BottleneckRow& row_of(BottleneckKind kind) {
  return bottleneck_rows.at(static_cast<std::size_t>(kind));
}

/// Accesses that followed each other at one place in the code, to one array.
struct MemoryWalk {
  struct Step {
    Index offset = 0;     ///< In bytes, from the start of the first step's cache line.
    bool misses = false;  ///< In the simulated first-level cache.
    int thread = 0;
  };
  static constexpr int cache_line = 64;

  std::string array;  ///< Empty for memory that is no parameter of `solve`.
  bool writes = false;
  int width = 4;  ///< The bytes of each access.
  std::vector<Step> steps{};
};

/// Where Speedlab shows a cure at work. Either part may be empty.
struct Cure {
  std::string workload;  ///< With the next two, a built-in plain file.
  std::string level{};
  Backend backend = Backend::serial;
  std::string lesson{};
};

struct Bottleneck {
  BottleneckKind kind = BottleneckKind::at_the_limit;
  SourceLine place{};
  double weight = 0;       ///< From 0 to 1. It orders the causes, and is never shown.
  std::string evidence{};  ///< The measurement that shows it, in a sentence or two.
  std::string advice{};    ///< One thing to try.
  std::string flag{};      ///< A compiler flag that is worth a click, such as -march=native.
  Cure cure{};
  std::optional<MemoryWalk> walk{};  ///< For cache misses, and with two threads for false sharing.
  std::optional<WarpAccess> warp{};  ///< For a kernel's slow access.

  [[nodiscard]] std::string message() const {
    return advice.empty() ? evidence : evidence + " " + advice;
  }
};

struct LineProfile {
  SourceLine place;
  double share = 0;    ///< Of all threads' time; for CUDA, of the warps' counted work.
  double waiting = 0;  ///< The part of `share` that went to waiting or to the OpenMP runtime.
  /// The share of its accesses that miss the simulated first-level cache, where that is known.
  std::optional<double> miss_rate{};
};

struct Instruction {
  SourceLine place;
  std::string text;
  double share = 0;  ///< Of all threads' time.
  bool is_in_hot_loop = false;
};

/// An innermost loop that takes a part of the time worth knowing of.
struct HotLoop {
  SourceLine place;
  double share = 0;
  int vector_bits = 0;   ///< 0 if its arithmetic is on one value at a time.
  std::string reason{};  ///< Then why, in plain words.
};

/// A figure by which two attempts can be compared, such as a kernel's registers.
struct Tally {
  std::string id;  ///< In the JSON, and the same in each attempt.
  std::string title;
  double value = 0;
  std::string text{};  ///< The value with its unit, as it is shown.
};

struct ExplainRequest {
  CodeFile file;
  Plan plan{};  ///< Its first size, thread count, block and options are explained.
};

/// Hears what a diagnosis is doing, and about how far it has come, from 0 to 1.
using DiagnosisListener = std::function<void(const std::string& doing, double share)>;

struct Diagnosis {
  std::string file;
  Status status = Status::pending;      ///< Only code that is right so far has any of the rest.
  std::string verdict{};                ///< Why it has not passed.
  std::string setting{};                ///< "Size 1,000, 2 threads, g++ 12.2.0".
  std::string limit{};                  ///< How near it comes to the machine's measured limit.
  std::vector<Bottleneck> causes{};     ///< The worst first.
  std::vector<LineProfile> lines{};     ///< In the order of the files and their lines.
  std::vector<HotLoop> loops{};         ///< The hottest first.
  std::vector<Instruction> assembly{};  ///< In the program's order.
  /// A compiler flag that would widen loops that are vectorised already, and a sentence on why. It
  /// is no cause, and is offered with one click too.
  std::string flag{};
  std::string flag_reason{};
  std::vector<Tally> tallies{};
  std::vector<std::string> remarks{};  ///< How it was measured, and which tools were missing.

  [[nodiscard]] std::string file_of(const SourceLine& place) const {
    return place.header.empty() ? file : place.header;
  }
  /// Whether it got as far as measuring.
  [[nodiscard]] bool is_measured() const {
    return status == Status::passed || status == Status::checked || status == Status::stopped;
  }
};

}  // namespace speedlab
