#pragma once

#include <CLI/CLI.hpp>

#include "compute/model/report.hpp"

namespace speedlab {

/// Throws std::runtime_error if standard output does not take it.
void print(const std::string& text);

/// What `run` and `show` print, and the files that they write.
class OutputFlags {
 public:
  OutputFlags();

  void add_to(CLI::App& command);

  /// Throws InputError if two of them want the same place, and std::runtime_error for a file that
  /// could not be written.
  void require_usable_files() const;

  /// Whether all was written. Standard output comes last, since its closing ends the program.
  [[nodiscard]] bool write(const Report& report) const;

 private:
  struct Output {
    const char* flag;
    const char* help;
    std::string (*text)(const Report&);
    std::string file;
  };

  std::array<Output, 4> outputs_;
  bool print_data_ = false;
};

}  // namespace speedlab
