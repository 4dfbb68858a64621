#pragma once

#include <CLI/CLI.hpp>

#include "compute/analysis/export_formats.hpp"
#include "compute/session/input_files.hpp"

namespace speedlab {

/// Throws std::runtime_error if standard output does not take it.
void print(const std::string& text);

/// What `run` and `show` print, and the files that they write.
class OutputFlags {
 public:
  OutputFlags();

  void add_to(CLI::App& command);

  /// Throws InputError if one of them would replace an input or two want the same place, and
  /// std::runtime_error for a file that could not be written. A report that is to be written onto
  /// itself is left as it is, with whatever this version does not know in it.
  void require_usable_files(const InputFiles& inputs);

  /// Whether all was written. Standard output comes last, since its closing ends the program.
  [[nodiscard]] bool write(const Report& report) const;

 private:
  struct Output {
    const ExportFormat* format;
    std::string flag;
    std::string file{};
  };

  std::vector<Output> outputs_;
  bool print_data_ = false;
};

}  // namespace speedlab
