#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace speedlab {

/// Writes a marking's files, and remembers what it wrote, so that it never destroys what somebody
/// else has written since. Names are from the marks' folder, or absolute. Writing throws
/// std::runtime_error, naming the file.
class PublishedFiles {
 public:
  explicit PublishedFiles(std::filesystem::path folder);

  /// An edited file stays if there is nothing new to write, and otherwise is kept first.
  void write(const std::string& name, const std::string& content);

  /// An edited file is kept first.
  void remove(const std::string& name);

  /// Copies the file, if it is there, into this marking's kept-N/.
  void keep(const std::string& name);

  /// The files in a subfolder that a marking wrote.
  [[nodiscard]] std::vector<std::string> names_in(const std::string& subfolder) const;

  /// A sentence on what was kept and where, or nothing.
  [[nodiscard]] std::string note() const;

 private:
  [[nodiscard]] bool is_edited(const std::string& name) const;

  std::filesystem::path folder_;
  std::map<std::string, std::uint64_t> digests_;
  std::filesystem::path kept_in_;
  std::vector<std::string> kept_;
};

/// Makes the first of STEM-1/, STEM-2/ and so on that is not in the folder yet.
std::filesystem::path make_numbered_folder(const std::filesystem::path& folder,
                                           const std::string& stem);

}  // namespace speedlab
