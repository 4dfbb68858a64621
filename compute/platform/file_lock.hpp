#pragma once

#include <filesystem>

namespace speedlab {

/// A lock that one object at a time holds, in any process, and that ends with the process.
class FileLock {
 public:
  /// Makes the file if need be, and does not wait. Throws std::runtime_error if it cannot be made.
  explicit FileLock(const std::filesystem::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// False if another holds it. A file system without locks lets everybody hold it.
  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  int descriptor_;
  bool is_held_ = false;
};

}  // namespace speedlab
