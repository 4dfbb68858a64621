#pragma once

#include <QSettings>

#include "compute/model/invocation.hpp"

namespace speedlab {

/// What Check gives a whole program, as it was typed. Paths begin at the folder of `source`.
struct ProgramInput {
  QString source;  ///< The path of the file that it is remembered for.
  QString arguments{};
  QString input_file{};
  QString other_files{};

  static ProgramInput recall(QSettings& settings, const QString& source);
  void remember(QSettings& settings) const;

  [[nodiscard]] bool is_empty() const {
    return arguments.isEmpty() && input_file.isEmpty() && other_files.isEmpty();
  }

  /// The source, and then the others.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  /// For a program whose `main` is in `own_folder`. Throws InputError if the input file is missing.
  [[nodiscard]] Invocation invocation(const std::filesystem::path& own_folder) const;
};

}  // namespace speedlab
