// What the name of a file or folder in a class's download says about whose it is.
#pragma once

#include <optional>
#include <string>

namespace speedlab {

/// "Jane Doe_81_assignsubmission_file_solve.cpp" is Jane Doe's solve.cpp.
struct HandedIn {
  std::string student;
  std::string id{};    ///< Tells two students of one name apart.
  std::string file{};  ///< As the student named it. Empty for a folder.
  bool is_late = false;

  [[nodiscard]] std::string owner() const {
    return id.empty() || student.ends_with("_" + id) ? student : student + "_" + id;
  }
};

/// "NAME_ID_assignsubmission_KIND", and then "_FILE" unless it is a folder.
std::optional<HandedIn> as_moodle_names_it(const std::string& name);

/// "name_[LATE_]ID_UPLOAD_FILE", or "[LATE_]anon_ID_UPLOAD_FILE" where grading is anonymous. Typed
/// text and links end in "_text.html" and "_link.html", with no number for the upload.
std::optional<HandedIn> as_canvas_names_it(const std::string& name);

/// Whether the name that Canvas seems to give is an assignment's, as in "hw_3_1001_ada.cpp".
bool names_an_assignment(const std::string& student);

/// The student is the file's name without its endings: "ada.tar.gz" is ada's.
HandedIn as_plain_file(const std::string& name);

/// "add.impl.h" for "add-1.impl.h". Canvas adds a number, and later a UUID, to the name of a file
/// that is handed in again. A name without one stays as it is.
std::string without_upload_number(const std::string& file);

/// Whether it is what a system or a tool leaves among people's files, such as "__MACOSX" or ".git".
bool is_clutter_name(const std::string& name);

/// "week3" for "week3.zip" or "week3.tar.gz". The name of anything but an archive stays as it is.
std::string without_archive_ending(const std::string& name);

inline bool is_archive_name(const std::string& name) {
  return without_archive_ending(name).size() != name.size();
}

}  // namespace speedlab
