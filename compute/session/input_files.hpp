#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compute/model/lesson.hpp"

namespace speedlab {

enum class InputKind { code, lab, lesson, report, image, program_input };

/// The files that a command or a window reads, so that no output replaces one of them. Adding a
/// file that is missing or broken is no error: reading it tells of that.
class InputFiles {
 public:
  void add(InputKind kind, const std::filesystem::path& file);
  /// A source file or a folder of them, with the headers and sources that they need.
  void add_code(const std::filesystem::path& place, InputKind kind = InputKind::code);
  /// The files that compiler flags name, and the headers in the folders that they name.
  void add_compiler_flags(const std::string& typed);
  /// A lab's folder, or its lab.json.
  void add_lab(const std::filesystem::path& place);
  /// Nothing for a built-in lesson.
  void add_lesson(const Lesson& lesson, bool with_recording);

  /// What writing to `path` would replace, under whatever name or link it is known.
  [[nodiscard]] std::optional<InputKind> kind_at(const std::filesystem::path& path) const;

  /// Throws InputError if writing to `output` would replace an input. A command that saves a report
  /// or a lesson anew names that kind as `saved`, and may replace one of it.
  void require_spared(const std::filesystem::path& output,
                      std::optional<InputKind> saved = std::nullopt) const;

 private:
  struct Place {
    InputKind kind;
    std::filesystem::path path;
  };

  std::vector<Place> files_;
  std::vector<Place> folders_;  ///< The sources and headers in and below these count.
};

}  // namespace speedlab
