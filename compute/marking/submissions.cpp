#include "compute/marking/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <set>

#include "compute/formats/code_project.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/marking/download_names.hpp"

namespace speedlab {
namespace {

using FolderEntry = std::filesystem::directory_entry;

bool is_clutter(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles" ||
         name == "Thumbs.db" || name == "desktop.ini" || name == "index.html";
}

bool is_real_folder(const FolderEntry& entry) {
  return !entry.is_symlink() && entry.is_directory();
}

/// Sorted, so that a marking does not depend on the file system's order.
std::set<FolderEntry> entries_of(const std::filesystem::path& folder) {
  std::set<FolderEntry> entries;
  std::error_code unreadable;
  for (const FolderEntry& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (!is_clutter(entry.path())) entries.insert(entry);
  }
  return entries;
}

void add_entry(Submission& submission, const std::string& name, const FolderEntry& entry) {
  if (entry.is_symlink()) {
    submission.links.push_back(name);
  } else if (entry.is_regular_file()) {
    submission.files[name] = entry.path();
  }
}

std::size_t count_solutions(const Submission& submission) {
  try {
    const NamedFiles files = submission.unfolded().files;
    std::vector<std::string> paths;
    for (const auto& [path, file] : files) paths.push_back(path);
    return solutions_among(paths, Project(files)).size();
  } catch (const InputError&) {
    return 0;  // The student's own row will give the cause.
  }
}

/// Whether one student would give a subfolder this name: "openmp", "part 2", "v1".
bool names_part_of_a_project(const std::string& name) {
  static const std::regex form(
      R"((src|source|include|lib|code|build|tests?|serial|seq|sequential|parallel|omp|openmp|p?threads?|)"
      R"(cuda|cpu|gpu|old|new|backup|final|solutions?|starters?|v|version|attempt|part|task|step|q|)[ _-]?\d{0,2})",
      std::regex::icase);
  return std::regex_match(name, form);
}

class ClassList {
 public:
  explicit ClassList(const Layout& layout) : layout_(layout) {}

  void add(const FolderEntry& entry) {
    const std::string name = entry.path().filename().string();
    if (const auto handed = as_moodle_names_it(name)) {
      add(*handed, entry);
    } else if (is_real_folder(entry)) {
      add_folder(name, entry);
    } else if (const auto upload = as_canvas_names_it(name);
               upload && layout_.has_canvas_names.value_or(!names_an_assignment(upload->student))) {
      add(*upload, entry).is_from_canvas = true;
    } else {
      add(as_plain_file(name), entry);
    }
  }

  /// Canvas's names are in doubt where two solutions share a row, and all files have one name in
  /// front or that name has digits, as a course's does.
  void require_plain_owners() const {
    std::set<std::string> names;
    for (const auto& [owner, submission] : by_owner_) {
      if (submission.is_from_canvas) names.insert(submission.student);
    }
    if (layout_.has_canvas_names) return;
    for (const auto& [owner, submission] : by_owner_) {
      const bool is_in_doubt =
          names.size() == 1 ||
          (!submission.student.starts_with("anon") &&
           submission.student.find_first_of("0123456789") != std::string::npos);
      if (!submission.is_from_canvas || !is_in_doubt || count_solutions(submission) < 2) continue;
      throw LayoutQuestion(
          LayoutQuestion::About::names,
          fmt::format("The files that begin with {} may be one student's, as Canvas "
                      "names them, or each may be another student's.",
                      in_quotes(as_utf8(owner))));
    }
  }

  /// Namesakes keep their numbers.
  [[nodiscard]] std::vector<Submission> with_unique_names() const {
    std::map<std::string, int> namesakes;
    for (const auto& [owner, submission] : by_owner_) ++namesakes[submission.student];
    std::set<std::string> taken;
    std::vector<Submission> all;
    for (const auto& [owner, submission] : by_owner_) {
      std::string name =
          one_line(as_utf8(namesakes[submission.student] > 1 ? owner : submission.student));
      while (!taken.insert(name).second) name += "'";
      all.emplace_back(submission).student = name;
    }
    return all;
  }

 private:
  Submission& add(const HandedIn& handed, const FolderEntry& entry) {
    Submission& submission = by_owner_[handed.owner()];
    if (by_owner_.size() > most_submissions)
      throw InputError("There are over 2,000 submissions, which is the limit. Split the folder.");
    submission.student = handed.student;
    submission.name_in_download = handed.student;
    submission.id = handed.id;
    submission.is_late = submission.is_late || handed.is_late;
    if (is_real_folder(entry)) submission.folders.push_back(entry.path());
    // Canvas can give two uploads one name, and neither may hide the other.
    const bool has_own_name = !handed.file.empty() && !submission.files.contains(handed.file);
    add_entry(submission, has_own_name ? handed.file : entry.path().filename().string(), entry);
    return submission;
  }

  void add_folder(const std::string& name, const FolderEntry& folder) {
    std::vector<FolderEntry> members;
    int with_solutions = 0;
    for (const FolderEntry& entry : entries_of(folder)) {
      if (!is_real_folder(entry)) continue;
      members.push_back(entry);
      if (names_part_of_a_project(entry.path().filename())) continue;
      if (count_solutions({.student = "", .folders = {entry.path()}}) > 0) ++with_solutions;
    }
    if (with_solutions < 2 || layout_.subfolders_are_students == false) {
      add({name}, folder);
      return;
    }
    if (!layout_.subfolders_are_students) {
      throw LayoutQuestion(
          LayoutQuestion::About::subfolders,
          fmt::format("Several subfolders of {} hold a solution. They may be students "
                      "of one group, or parts of one submission.",
                      in_quotes(as_utf8(name))));
    }
    for (const FolderEntry& member : members)
      add({name + " - " + member.path().filename().string()}, member);
  }

  Layout layout_;
  std::map<std::string, Submission> by_owner_;
};

}  // namespace

Submission Submission::unfolded() const {
  constexpr int most_entries = 5000;
  Submission whole = *this;
  int seen = 0;
  try {
    for (const std::filesystem::path& folder : std::exchange(whole.folders, {})) {
      for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end;
           ++entry) {
        if (++seen > most_entries) throw InputError("It holds over 5,000 files.");
        if (is_clutter(entry->path())) {
          entry.disable_recursion_pending();
        } else {
          add_entry(whole, entry->path().lexically_relative(folder), *entry);
        }
      }
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError("Its folder cannot be read: " + error.code().message() + ".");
  }
  return whole;
}

std::vector<Submission> find_submissions(const std::filesystem::path& folder,
                                         const Layout& layout) {
  if (!std::filesystem::is_directory(folder)) {
    throw InputError(one_line(folder.string()) +
                     " is not a folder. Unpack the download, and name its folder.");
  }
  ClassList list(layout);
  for (const FolderEntry& entry : entries_of(folder)) list.add(entry);
  list.require_plain_owners();
  std::vector<Submission> all = list.with_unique_names();
  if (all.empty())
    throw InputError(one_line(folder.string()) + " holds no submissions that can be read.");
  return all;
}

}  // namespace speedlab
