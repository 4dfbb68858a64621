#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <system_error>

#include "compute/platform/other_user.hpp"

namespace speedlab {
namespace {

/// Debian gives none of these to a package, and a container's 65,536 IDs include them.
uid_t next_unused_user() {
  constexpr uid_t first = 40000;
  constexpr uid_t count = 20000;
  static std::atomic<uid_t> taken = 0;
  return first + taken++ % count;
}

bool is_scratch_folder(const std::filesystem::path& folder) {
  return folder.filename().string().starts_with("speedlab-");
}

void give_to(uid_t user, const std::filesystem::path& path) {
  if (lchown(path.c_str(), user, user) != 0)
    throw std::system_error(errno, std::generic_category(), "Cannot hand over " + path.string());
}

}  // namespace

Confinement as_another_user(Confinement program, const std::vector<std::filesystem::path>& files) {
  namespace fs = std::filesystem;
  const std::optional<fs::path> setpriv = find_program("setpriv");
  if (geteuid() != 0 || !setpriv)
    throw std::runtime_error("SPEEDLAB_OTHER_USERS is only for root, with util-linux's setpriv.");
  const uid_t user = next_unused_user();
  const fs::path& folder = program.folder;
  if (is_scratch_folder(folder) || is_scratch_folder(folder.parent_path())) {
    for (std::string& word : program.words) {
      if (std::ranges::count(files, fs::path(word)) == 0 || !fs::is_regular_file(word)) continue;
      const fs::path copy = folder / ("." + fs::path(word).filename().string());
      fs::copy_file(word, copy);
      word = copy;
    }
    if (!is_scratch_folder(folder))
      fs::permissions(folder.parent_path(), fs::perms::others_exec, fs::perm_options::add);
    fs::permissions(folder, fs::perms::owner_all);
    for (const auto& entry : fs::recursive_directory_iterator(folder)) give_to(user, entry.path());
    give_to(user, folder);
  }
  const std::string id = std::to_string(user);
  program.words.insert(program.words.begin(),
                       {*setpriv, "--reuid", id, "--regid", id, "--clear-groups", "--no-new-privs",
                        "--pdeathsig", "keep", "--"});
  return program;
}

}  // namespace speedlab
