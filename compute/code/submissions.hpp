// A class's files, as they are handed in. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "compute/model/code_file.hpp"

namespace speedlab {

inline constexpr int most_submissions = 2000;

/// Where one student's work lies: in a folder, or in files beside the other students'.
struct Submission {
  std::string student;
  std::filesystem::path folder{};
  std::map<std::string, std::filesystem::path>
      files{};  ///< By the names that the student gave them.
  std::string id{};
  bool is_late = false;
};

/// A file or a subfolder for each student, in the order of the names, which are unique. Moodle's
/// and Canvas's additions to a name are set apart. It reads no file.
std::vector<Submission> find_submissions(const std::filesystem::path& folder);

/// Those with a `solve` or, failing that, the first source file. It follows no link, and no header
/// comes from outside the submission.
std::vector<CodeFile> load_submission(const Submission& submission);

}  // namespace speedlab
