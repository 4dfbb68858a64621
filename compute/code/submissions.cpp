#include "compute/code/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/base/errors.hpp"
#include "compute/formats/code_project.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

/// "Jane Doe_81_assignsubmission_file_solve.cpp" is Jane Doe's solve.cpp.
struct HandedIn {
  std::string owner;  ///< Tells two students of one name apart.
  std::string student;
  std::string file;
  bool is_late = false;
};

bool is_all_digits(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

std::optional<HandedIn> as_moodle_names_it(const std::string& name) {
  const std::size_t mark = name.find("_assignsubmission_");
  if (mark == std::string::npos) return std::nullopt;
  const std::string owner = name.substr(0, mark);
  const std::size_t file = name.find('_', mark + std::string_view("_assignsubmission_").size());
  return HandedIn{owner, owner.substr(0, owner.rfind('_')),
                  file == std::string::npos ? "" : name.substr(file + 1)};
}

/// "doejane_LATE_81_4417_solve-1.cpp": the name, perhaps LATE, the student's number and the file's.
std::optional<HandedIn> as_canvas_names_it(const std::string& name) {
  std::vector<std::string> parts = split_at(name, "_");
  const bool is_late = parts.size() > 1 && plain_text(parts[1]) == "late";
  if (is_late) parts.erase(parts.begin() + 1);
  if (parts.size() < 4 || !is_all_digits(parts[1]) || !is_all_digits(parts[2])) return std::nullopt;
  const std::string numbers = fmt::format("_{}_{}_", parts[1], parts[2]);
  const std::size_t at = name.find(numbers);
  if (at == std::string::npos) return std::nullopt;
  const std::filesystem::path file = name.substr(at + numbers.size());
  std::string stem = file.stem().string();
  // A file that was handed in again gets a number, but is still included by its own name.
  const std::size_t dash = stem.rfind('-');
  if (!language_of(name) && dash != std::string::npos && is_all_digits(stem.substr(dash + 1)))
    stem.erase(dash);
  return HandedIn{parts[0] + "_" + parts[1], parts[0], stem + file.extension().string(), is_late};
}

bool is_clutter(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles" ||
         name == "Thumbs.db" || name == "desktop.ini";
}

std::map<std::string, std::filesystem::path> files_below(const std::filesystem::path& folder) {
  constexpr int most_entries = 5000;
  std::map<std::string, std::filesystem::path> files;
  int seen = 0;
  for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (++seen > most_entries) throw InputError("It holds over 5,000 files.");
    if (is_clutter(entry->path())) {
      entry.disable_recursion_pending();
    } else if (std::filesystem::is_regular_file(entry->symlink_status())) {
      files[entry->path().lexically_relative(folder).string()] = entry->path();
    }
  }
  return files;
}

[[noreturn]] void refuse_without_source(const std::map<std::string, std::filesystem::path>& files) {
  for (const auto& [name, path] : files) {
    for (const char* ending : {".zip", ".tar", ".gz", ".tgz", ".rar", ".7z"}) {
      if (name.ends_with(ending))
        throw InputError(fmt::format("{} is an archive. Unpack it into a folder, and mark again.",
                                     in_quotes(name)));
    }
  }
  throw InputError("It holds no .cpp, .c or .cu file.");
}

std::optional<HandedIn> as_handed_in(const std::filesystem::directory_entry& entry) {
  const std::string name = entry.path().filename().string();
  // Moodle gives the text that a student typed a folder of its own.
  if (is_clutter(entry.path()) || name.find("_assignsubmission_onlinetext") != std::string::npos)
    return std::nullopt;
  if (auto handed = as_moodle_names_it(name)) return handed;
  if (entry.is_directory()) return HandedIn{name, name, ""};
  if (auto handed = as_canvas_names_it(name)) return handed;
  const std::string stem = entry.path().stem().string();
  if (language_of(name) || name.ends_with(".zip")) return HandedIn{stem, stem, name};
  return std::nullopt;
}

}  // namespace

std::vector<Submission> find_submissions(const std::filesystem::path& folder) {
  if (!std::filesystem::is_directory(folder)) {
    throw InputError(one_line(folder.string()) +
                     " is not a folder. Unpack the download, and name its folder.");
  }
  std::map<std::string, Submission> by_owner;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::optional<HandedIn> handed = as_handed_in(entry);
    if (!handed) continue;

    Submission& submission = by_owner[handed->owner];
    submission.student = handed->student;
    if (handed->owner != handed->student)
      submission.id = one_line(as_utf8(handed->owner.substr(handed->student.size() + 1)));
    submission.is_late = submission.is_late || handed->is_late;
    if (entry.is_directory()) {
      submission.folder = entry.path();
    } else if (std::filesystem::is_regular_file(entry.symlink_status())) {
      submission.files[handed->file] = entry.path();
    }
    if (by_owner.size() > most_submissions) {
      throw InputError("There are over 2,000 submissions, which is the limit. Split the folder.");
    }
  }
  if (by_owner.empty()) {
    throw InputError(one_line(folder.string()) +
                     " holds no submissions: no subfolder, and no .cpp, .c or .cu file.");
  }

  std::map<std::string, int> namesakes;
  for (const auto& [owner, submission] : by_owner) ++namesakes[submission.student];
  std::set<std::string> taken;
  std::vector<Submission> all;
  for (auto& [owner, submission] : by_owner) {
    std::string name =
        one_line(as_utf8(namesakes[submission.student] > 1 ? owner : submission.student));
    while (!taken.insert(name).second) name += "'";
    submission.student = name;
    all.push_back(std::move(submission));
  }
  return all;
}

std::vector<CodeFile> load_submission(const Submission& submission) {
  constexpr std::size_t most_sources = 50;
  constexpr std::size_t most_solutions = 6;
  std::map<std::string, std::filesystem::path> files = submission.files;
  try {
    if (!submission.folder.empty()) files.merge(files_below(submission.folder));
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("Its folder cannot be read: " + error.code().message() + ".");
  }

  std::vector<CodeFile> solutions;
  std::optional<CodeFile> first;
  std::size_t sources = 0;
  std::size_t bytes = 0;
  for (const auto& [name, path] : files) {
    if (!language_of(name)) continue;
    if (++sources > most_sources) throw InputError("It holds over 50 source files.");
    const Project project(files);
    CodeFile file =
        naming_file(name, [&] { return make_code_file(name, read_source(path), &project); });
    if (!first) first = file;
    if (!names_function(file.source, "solve")) continue;
    require_size(bytes += file.bytes(), CodeFile::most_mib, "submission");
    while (std::ranges::count(solutions, file.name, &CodeFile::name) > 0) file.name.insert(0, "_");
    solutions.push_back(std::move(file));
    if (solutions.size() > most_solutions) throw InputError("It holds over 6 files with a solve.");
  }
  if (!first) refuse_without_source(files);
  return solutions.empty() ? std::vector{*first} : solutions;
}

}  // namespace speedlab
