#pragma once

#include <functional>
#include "compute/base/embedded_file.hpp"
#include "compute/code/call_source.hpp"
#include "compute/code/toolchain.hpp"

// The compiler's commands for each way in which a file is run.

namespace speedlab {

enum class Purpose {
  timing,
  timing_wrapped,  ///< Signed integers are sure to wrap, which slows loops with `int` indices.
  answering,       ///< A lab's reference. Its integers wrap too, and its `fill` can be called.
  emulating,       ///< CUDA code, for the CPU.
  sanitizing,
  finding_races,
  sampling,  ///< As for timing, and the compiler says which loops it vectorised.
  following_accesses
};

/// The texts of compute/code/worker/ and compute/backends/cpu/hooks/.
EmbeddedFiles worker_files();

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// The flags with which the compiler lists the files that it reads.
Words listing_inputs(const std::string& unit);

/// Speedlab's own step in a build, which changes the files in its folder.
struct Translation {
  std::size_t after_commands = 0;
  std::function<void(const std::filesystem::path&)> run = nullptr;
};

struct Recipe {
  static constexpr const char* worker_object = "worker.o";
  static constexpr const char* inputs_ending = ".d";  ///< Of the compiler's lists of what it read.

  std::vector<Words> commands;  ///< The compiler's arguments, for each time that it runs.
  std::map<std::string, std::string> files;  ///< By path.
  Words shown{};                             ///< The flags that change the instructions.
  Translation translation{};
};

/// `path` is the worker's one source file.
Recipe worker_recipe(const Toolchain& toolchain, const std::string& path);

Recipe program_recipe(const Toolchain& toolchain, Purpose purpose, const CodeFile& file,
                      const CallSource& source);

}  // namespace speedlab
