#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "compute/machine/system.hpp"

namespace speedlab {
namespace {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

void write_through(const std::filesystem::path& path, std::string_view content) {
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "wb"));
  const bool written =
      file && std::fwrite(content.data(), 1, content.size(), file.get()) == content.size() &&
      std::fflush(file.get()) == 0 &&
      (fsync(fileno(file.get())) == 0 || errno == EINVAL);  // Pipes and devices cannot sync.
  if (!written) throw std::system_error(errno, std::generic_category());
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  namespace fs = std::filesystem;
  const fs::file_status older = fs::status(path);
  if (fs::exists(older) && access(path.c_str(), W_OK) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  const fs::path draft =
      path.parent_path() / fmt::format(".speedlab-{:08x}.part", std::random_device()());
  try {
    write_through(draft, content);
    std::error_code unsupported;  // A memory stick's file system has no permissions.
    if (fs::exists(older)) fs::permissions(draft, older.permissions(), unsupported);
    fs::rename(draft, path);
  } catch (const std::system_error&) {
    std::error_code already_gone;
    fs::remove(draft, already_gone);
    throw;
  }
}

}  // namespace

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::signal(SIGXFSZ, SIG_IGN);  // Passing ulimit -f would otherwise end the process.
  try {
    // Renaming onto a pipe, a device or a link would replace it, not write to it.
    if (std::filesystem::is_other(path)) {
      write_through(path, content);
    } else {
      replace_file(std::filesystem::weakly_canonical(path), content);
    }
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("Cannot write {}: {}.", path.string(), error.code().message()));
  }
}

std::optional<int> terminal_columns() {
  if (isatty(STDERR_FILENO) == 0) return std::nullopt;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace speedlab
