#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "compute/platform/file_lock.hpp"

namespace speedlab {

// NFS locks only a file that is open for writing.
FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0)
    throw std::system_error(errno, std::generic_category(), "Cannot write " + file.string());
  is_held_ = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

FileLock::~FileLock() {
  flock(descriptor_, LOCK_UN);  // A child between fork and exec may still share the descriptor.
  close(descriptor_);
}

}  // namespace speedlab
