#pragma once

#include "compute/code/code_tools.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

/// All that an inspection depends on, beside the file and its workload.
struct CheckScope {
  Options options{};
  Block block{};
  /// At which the launches must be possible, though no kernel runs, and up to which threaded code
  /// is tried until it starts threads.
  Index full_size = 0;
  /// At which accesses are counted.
  std::optional<Index> counted_size{};
  /// Nothing but the checkers runs the code. Otherwise the real run has the last word on crashes.
  bool is_only_run = true;
  Invocation invocation{};     ///< Of a whole program.
  int ranks = 4;               ///< Of a whole program with MPI.
  const Case* only = nullptr;  ///< In place of all the cases.

  auto operator<=>(const CheckScope&) const = default;
};

/// Runs one checker, unless it has already run to its end on the same `solve` and scope. It times
/// nothing. Throws Interrupted, and std::runtime_error where a lab's reference fails.
Inspection inspect(Checker checker, const CodeFile& file, const CheckScope& scope,
                   const CodeTools& tools);

/// Adds a later checker's inspection.
void merge(Inspection& all, const Inspection& later);

/// Without a GPU, nvcc still says whether CUDA code compiles. Nothing if no nvcc works here.
std::optional<Program> compile_where_nvcc_is(const CodeFile& file, const CodeTools& tools);

}  // namespace speedlab
