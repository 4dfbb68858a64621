#pragma once

#include "compute/code/compiler.hpp"
#include "compute/code/oracle.hpp"
#include "compute/model/check.hpp"

namespace speedlab {

struct CheckSetting {
  Compiler& compiler;
  const Sandbox& sandbox;
  const Oracle* oracle = nullptr;  ///< Null for a whole program.
  Options options{};
  /// At which accesses are counted; for a whole program, its one argument.
  std::optional<Index> size{};
  Block block{};
  Seconds time_limit{10};  ///< For one call of `solve`, or for the program. Zero is none.
  std::stop_token cancel{};
  /// At which the launches must be possible, though no kernel runs, and up to which OpenMP code is
  /// tried until it starts threads. Empty is the default size.
  std::optional<Index> full_size{};
  bool races_only = false;  ///< For an OpenMP file that has already been run and found right.
};

/// Runs a CUDA file under the emulator, and any other under sanitizers. It times nothing.
/// Throws Interrupted, and std::runtime_error where a lab's reference fails.
CheckReport check_file(const CodeFile& file, const CheckSetting& setting);

}  // namespace speedlab
