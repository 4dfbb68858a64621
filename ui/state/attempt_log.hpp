#pragma once

#include <QDateTime>
#include <QString>

#include <filesystem>
#include <optional>
#include <vector>

#include "compute/model/report.hpp"

namespace speedlab {

/// One text of a file, and what became of it.
struct Attempt {
  int number = 0;  ///< From 1.
  QDateTime moment{};
  QString text{};
  QString surroundings{};  ///< A digest of its headers and compiler flags.
  QString setting{};       ///< The problem, the threads or block, and the hardware.
  Backend backend = Backend::serial;
  QString outcome{};  ///< Its time, or a few words on why it has none.
  bool is_faulty = false;
  /// Against the baseline of the same run, since a machine's speed drifts between runs.
  std::optional<double> speedup = std::nullopt;
  QString speedup_words{};
  bool has_passed = false;  ///< Or was checked without a GPU. It is not stored.
};

/// What a finished run made of one of its files: its first fault, or else its best time at the last
/// size. Nothing if the file never got its turn.
std::optional<Attempt> attempt_in(const Report& report, const CodeFile& file);

/// Keeps every attempt at each file on disk, one small file apiece.
class AttemptLog {
 public:
  explicit AttemptLog(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Oldest first. A damaged one is left out.
  [[nodiscard]] std::vector<Attempt> of(const QString& path) const;

  /// Numbers and stores it. A run in which nothing has changed replaces the latest attempt, and is
  /// no new one. This and the next two throw std::runtime_error.
  void add(const QString& path, Attempt attempt) const;
  /// Stores a text that has not run, unless an attempt already holds it.
  void keep_text(const QString& path, const QString& text) const;
  /// Gives the attempts at `path` to a copy of that file too.
  void copy(const QString& path, const QString& to) const;

 private:
  [[nodiscard]] QString folder_of(const QString& path) const;

  std::filesystem::path folder_;
};

}  // namespace speedlab
