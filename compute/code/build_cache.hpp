#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace speedlab {

/// ~/.cache/speedlab/code, or the same under XDG_CACHE_HOME.
std::filesystem::path usual_cache_folder();

/// Keeps what builds made, by all that went into them. Threads and processes may share a folder.
class BuildCache {
 public:
  static constexpr const char* product = "product";

  struct Entry {
    std::filesystem::path product;  ///< Empty if the build failed.
    std::string log;
    bool was_cached = false;
  };

  /// Builds in a folder, leaves `product` there if it can, and gives its log.
  using Build = std::function<std::string(const std::filesystem::path& folder)>;

  explicit BuildCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A failure is never kept: its cause may be a library that has been installed since.
  [[nodiscard]] Entry get(const std::string& key, const Build& build) const;

  /// Drops all but the 600 that were used last.
  void prune() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace speedlab
