#pragma once

#include <QStringList>

#include "compute/model/lab.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// The files of the lab on show, by their paths in its folder. It edits them among the open files,
/// so the form and Code share one text, which has its drafts and follows the disk.
class EditedLab {
 public:
  enum class Kind { own, example, students_copy };

  explicit EditedLab(OpenFiles& files) : files_(files) {}

  /// A folder, or an example's name.
  void turn_to(const QString& place);
  [[nodiscard]] const QString& place() const { return place_; }
  [[nodiscard]] Kind kind() const { return kind_; }

  /// Empty for an example, which has no files on disk.
  [[nodiscard]] QString path_of(const QString& name) const;
  [[nodiscard]] bool has(const QString& name) const;
  /// With any unsaved edits; empty if it is not there. Throws InputError.
  [[nodiscard]] std::string text_of(const QString& name) const;
  /// Such as "solutions/openmp.cpp".
  [[nodiscard]] QStringList solutions() const;
  /// With lab.json, lab.h and the drivers, on which its description depends. Throws InputError.
  [[nodiscard]] Lab as_typed() const;

  /// Opens a file that is there, so that changes on disk are noticed. Throws InputError.
  void follow(const QString& name);
  /// A file that is not there yet is written at once. Throws std::runtime_error.
  void edit(const QString& name, const std::string& text);
  /// Writes a file whose name has the first free number in place of %1, and gives that name.
  /// Throws std::runtime_error.
  [[nodiscard]] QString write_numbered(const QString& pattern, const std::string& text) const;
  void discard(const QString& name) { files_.discard(path_of(name)); }
  /// The names of the files with unsaved edits.
  [[nodiscard]] QStringList unsaved() const;

 private:
  void write(const QString& name, const std::string& text) const;

  OpenFiles& files_;
  QString place_;
  Kind kind_ = Kind::example;
  LabData::Files example_;
};

}  // namespace speedlab
