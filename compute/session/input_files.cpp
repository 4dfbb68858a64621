#include "compute/session/input_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/system.hpp"
#include "compute/session/lessons.hpp"

namespace speedlab {
namespace {

const char* input_words(InputKind kind) {
  constexpr std::array words{
      "a part of your code",         "a part of the lab", "a part of the lesson",
      "a report that is being read", "the image",         "the program's input"};
  return words.at(static_cast<std::size_t>(kind));
}

bool is_code_by_name(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  return language_of(name) || is_header_name(name);
}

bool is_code_below(const std::filesystem::path& folder, const std::filesystem::path& path) {
  std::error_code no_folder;
  std::error_code no_file;
  const std::filesystem::path root = std::filesystem::canonical(folder, no_folder);
  const std::filesystem::path file = std::filesystem::canonical(path, no_file);
  return !no_folder && !no_file && is_code_by_name(file) &&
         std::ranges::mismatch(root, file).in1 == root.end();
}

/// Where the paths of the headers start, for a file that lies in `folder`.
std::filesystem::path project_folder_of(const CodeFile& file, std::filesystem::path folder) {
  for (auto depth = std::ranges::count(file.folder, '/'); depth > 0; --depth) folder /= "..";
  return folder;
}

}  // namespace

void InputFiles::add(InputKind kind, const std::filesystem::path& file) {
  if (!file.empty()) files_.push_back({kind, file});
}

void InputFiles::add_code(const std::filesystem::path& place, InputKind kind) {
  add(kind, place);
  try {
    std::error_code unreadable;
    if (std::filesystem::is_directory(place, unreadable)) {
      folders_.push_back({kind, place});
      for (const std::filesystem::path& solution : solutions_in(place)) add_code(solution, kind);
    }
    if (!std::filesystem::is_regular_file(place, unreadable)) return;  // A pipe can be read once.
    const CodeFile file = load_code_file(place);
    const std::filesystem::path project = project_folder_of(file, place.parent_path());
    for (const auto& [path, text] : file.headers) add(kind, project / path);
  } catch (const InputError&) {
    return;
  }
}

void InputFiles::add_compiler_flags(const std::string& typed) {
  try {
    for (std::string word : parse_flags(typed)) {
      for (const std::string_view flag : {"-I", "-isystem", "-iquote", "-include"}) {
        if (word.starts_with(flag)) word.erase(0, flag.size());
      }
      std::error_code missing;
      if (!std::filesystem::exists(word, missing)) continue;
      (std::filesystem::is_directory(word, missing) ? folders_ : files_)
          .push_back({InputKind::code, word});
    }
  } catch (const InputError&) {
    return;
  }
}

void InputFiles::add_lab(const std::filesystem::path& place) {
  std::error_code missing;
  if (!std::filesystem::exists(place, missing)) return;  // An example's name.
  const std::filesystem::path folder = std::filesystem::is_directory(place, missing)
                                           ? place
                                           : std::filesystem::absolute(place).parent_path();
  add(InputKind::lab, folder / "lab.json");
  for (const char* code : {"reference.cpp", "tests.cpp"}) add_code(folder / code, InputKind::lab);
  for (const char* text : {"task.md", lab_header_name, lab_answers_name})
    add(InputKind::lab, folder / text);
  add_code(folder / "solutions", InputKind::lab);
}

void InputFiles::add_lesson(const Lesson& lesson, bool with_recording) {
  if (lesson.file.empty()) return;
  add(InputKind::lesson, lesson.file);
  if (with_recording) add(InputKind::lesson, recording_beside(lesson.file));
}

std::optional<InputKind> InputFiles::kind_at(const std::filesystem::path& path) const {
  for (const Place& file : files_) {
    if (path == file.path || overwrite_each_other(path, file.path)) return file.kind;
  }
  for (const Place& folder : folders_) {
    if (is_code_below(folder.path, path)) return folder.kind;
  }
  return std::nullopt;
}

void InputFiles::require_spared(const std::filesystem::path& output,
                                std::optional<InputKind> saved) const {
  if (output.empty() || output == "-") return;
  const std::optional<InputKind> kind = kind_at(output);
  if (!kind || kind == saved) return;
  throw InputError(fmt::format("{} is {}, and writing there would replace it. Choose another name.",
                               one_line(output.string()), input_words(*kind)));
}

}  // namespace speedlab
