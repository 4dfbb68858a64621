#pragma once

#include <CLI/CLI.hpp>

#include "compute/marking/uploads/uploads.hpp"

namespace speedlab {

/// The flags of mark that ask for files for Moodle, Canvas or Gradescope.
class UploadFlags {
 public:
  void add_to(CLI::App& mark);

  /// Reads the teacher's files. Throws InputError.
  [[nodiscard]] Uploads uploads() const;

 private:
  std::string moodle_;
  std::string moodle_column_;
  std::string canvas_;
  std::string canvas_column_;
  std::string gradescope_;
};

}  // namespace speedlab
