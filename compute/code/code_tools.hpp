#pragma once

#include "compute/code/compiler.hpp"
#include "compute/code/oracle.hpp"

namespace speedlab {

/// What it takes to compile, run and judge a file.
struct CodeTools {
  Compiler& compiler;
  const Sandbox& sandbox;
  const Oracle* oracle = nullptr;  ///< Null for a whole program.
  Seconds time_limit{10};          ///< For one call of `solve`, or for the program. Zero is none.
  std::stop_token cancel{};
  /// A shorter limit for the emulator's call at the full size. Zero is none.
  Seconds full_size_limit{};

  [[nodiscard]] const WorkloadCode* workload() const {
    return oracle != nullptr ? oracle->workload : nullptr;
  }

  [[nodiscard]] Program compile(const CodeFile& file, Purpose purpose) const {
    if (file.backend == Backend::opencl)
      return compiler.compile_kernel(workload(), file, purpose, cancel);
    return compiler.compile(workload(), file, purpose, cancel);
  }
};

}  // namespace speedlab
