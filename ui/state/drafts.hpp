#pragma once

#include <filesystem>
#include <functional>

#include "ui/state/open_file.hpp"

namespace speedlab {

/// Writes "solve (WORD 1).cpp", or the first such name that is free, and gives its path.
QString write_beside(const QFileInfo& file, const QString& word, const std::string& text);

/// Keeps the unsaved text of files in a folder of its own, where a crash leaves it. All windows
/// share one draft of a file. Its writes throw std::runtime_error.
class Drafts {
 public:
  struct Draft {
    std::string text;
    bool is_of_other_text = false;  ///< The file has changed since the draft was made.
  };

  /// `tell` is given a sentence whenever a text has to be set aside.
  Drafts(std::filesystem::path folder, std::function<void(const QString&)> tell)
      : folder_(std::move(folder)), tell_(std::move(tell)) {}

  [[nodiscard]] std::optional<Draft> find(const OpenFile& file) const;

  /// Gives a newly opened file its draft's text, or sets that aside if the file has changed since.
  void recover(OpenFile& file) const;
  /// Takes in another window's newer text, or sets that aside if there was typing in both. True if
  /// the file's text has changed. Call it before each write.
  [[nodiscard]] bool follow(OpenFile& file) const;
  void keep(OpenFile& file) const;
  /// Leaves a draft that another window has written since.
  void drop(OpenFile& file) const;
  /// For unsaved text whose file another program has changed.
  void set_aside(const QString& path, const std::string& text) const;

 private:
  [[nodiscard]] std::filesystem::path place_of(const QString& path) const;
  /// Beside the file or, if that folder is read-only, among the drafts. Gives the new path.
  [[nodiscard]] QString write_aside(const QString& path, const std::string& text) const;

  std::filesystem::path folder_;
  std::function<void(const QString&)> tell_;
};

}  // namespace speedlab
