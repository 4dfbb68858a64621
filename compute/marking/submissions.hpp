// Who handed in what, from the names in a class's folder or download. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/base/errors.hpp"

namespace speedlab {

class Unpacked;

inline constexpr int most_submissions = 2000;

/// Files by their paths in a student's project.
using NamedFiles = std::map<std::string, std::filesystem::path>;

/// Where one student's work lies: in folders, or in files beside the other students'.
struct Submission {
  std::string student;  ///< Unique in the class, so a namesake's has the ID too.
  std::string id{};     ///< Moodle's number for the participant, or Canvas's for the user.
  std::string name_in_download{};  ///< The student's or the group's, as the download spells it.
  bool is_late = false;
  bool is_from_canvas = false;  ///< So its files' names may have gained a number.
  std::vector<std::filesystem::path> folders{};
  NamedFiles files{};
  std::set<std::string> refusals{};  ///< A sentence on each link or archive that is left out.
  std::vector<std::shared_ptr<const Unpacked>> unpacked{};  ///< These keep its files on the disk.

  /// Takes in a file, and refuses a link.
  void add(const std::string& path, const std::filesystem::directory_entry& entry);

  /// The same, with what its folders and archives hold among `files`.
  [[nodiscard]] Submission unfolded() const;
};

/// The teacher's answers, for a folder that can be read in two ways.
struct Layout {
  /// Whether "x_3_1001_a.cpp" is one of the files of Canvas's user 3, or a student of its own.
  std::optional<bool> has_canvas_names{};
  /// Whether "group/ada/" and "group/bo/" are two students, or parts of one submission.
  std::optional<bool> subfolders_are_students{};
};

/// Two students might be taken for one. The message describes the doubt.
class LayoutQuestion : public InputError {
 public:
  enum class About { names, subfolders };

  LayoutQuestion(About topic, const std::string& message) : InputError(message), about(topic) {}

  About about;
};

/// One for each student, whatever they handed in, in the order of the names, which are unique.
/// `place` is a folder or an archive, and `function` is the one that makes a file a solution.
/// Throws LayoutQuestion where `layout` lacks an answer that is needed.
std::vector<Submission> find_submissions(const std::filesystem::path& place,
                                         const Layout& layout = {},
                                         const std::string& function = "solve",
                                         const std::stop_token& cancel = {});

/// Whether it is a file that is named as an archive.
bool is_class_archive(const std::filesystem::path& place);

}  // namespace speedlab
