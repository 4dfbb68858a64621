// Archives are unpacked into a temporary folder, with plain files and folders alone. A file that
// can be neither code nor an archive, such as a PDF, is left empty there.
#pragma once

#include <filesystem>
#include <map>
#include <stop_token>
#include <string>

#include "compute/base/range.hpp"
#include "compute/platform/confined_process.hpp"

namespace speedlab {

/// Sentences for a student's row. `cause` is the message of an error from unpacking.
std::string link_refusal(const std::string& path);
std::string archive_refusal(const std::string& path, std::string_view cause);

/// What one student's archives may still hold, all together.
class UnpackingAllowance {
 public:
  static constexpr Index most_mib = 256;
  static constexpr Index most_files = 5000;

  /// These throw InputError past the limit.
  void take_bytes(Index bytes);
  void take_file();

 private:
  Index bytes_ = most_mib << 20;
  Index files_ = most_files;
};

/// The files of an archive, which last as long as this does. Where the archive as a whole is
/// refused, the InputError's message follows its name: "needs a password". Trouble with the disk is
/// nobody's mark, and is a std::runtime_error.
class Unpacked {
 public:
  /// One student's archive. Damage anywhere refuses all of it.
  Unpacked(const std::filesystem::path& archive, UnpackingAllowance& allowance);

  /// A class's download, without the one folder that may wrap it. Each file or folder at its top
  /// has an allowance of its own, and is refused alone.
  Unpacked(const std::filesystem::path& download, const std::stop_token& cancel);

  [[nodiscard]] const std::filesystem::path& folder() const { return scratch_.path(); }

  /// Why, in a sentence, for the empty files that stand for what was refused.
  [[nodiscard]] const std::map<std::filesystem::path, std::string>& refusals() const {
    return refusals_;
  }

 private:
  ScratchFolder scratch_;
  std::map<std::filesystem::path, std::string> refusals_;
};

}  // namespace speedlab
