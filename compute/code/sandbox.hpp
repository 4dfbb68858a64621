#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/base/time.hpp"
#include "compute/platform/confined_process.hpp"

namespace speedlab {

/// What a confined program may see, beyond the system's own programs and libraries.
struct Access {
  std::vector<std::filesystem::path> readable{};
  bool writes_its_folder = false;  ///< Otherwise it starts in its private /tmp.
  bool gpu = false;
  std::filesystem::path start{};  ///< The subfolder of its own folder in which it starts.
  bool opencl = false;            ///< The drivers, their devices and their variables.
};

/// Whether the path is that folder, or lies below it. No link is followed.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

/// Whether it is the user's home folder, or one above that.
bool holds_home(const std::filesystem::path& folder);

/// Bubblewrap, where it works: no network, no home folder, no other process, and a private /tmp.
class Sandbox {
 public:
  /// Tries it out.
  Sandbox();

  [[nodiscard]] bool works() const { return obstacle_.empty(); }

  /// Why it does not, and what to do about that.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

  /// The same program inside the sandbox, if there is one. Either way it gets few of our variables.
  [[nodiscard]] Confinement confine(Confinement program, const Access& access) const;

 private:
  std::filesystem::path bubblewrap_;
  std::string obstacle_;
};

/// How a short program ended, and what it printed.
struct Finished {
  std::string output;
  bool succeeded = false;
  bool timed_out = false;
};

/// Throws Interrupted after a cancel.
Finished run_to_end(Confinement program, Seconds limit, const std::stop_token& cancel = {});

}  // namespace speedlab
