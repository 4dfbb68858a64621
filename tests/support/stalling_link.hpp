#pragma once

#include <csignal>
#include <thread>

#include "tests/support/temp_folder.hpp"

namespace speedlab::testing {

/// A launcher that passes each direction through a process of its own. Stopping those is like
/// pulling a cable: nothing arrives, and neither end sees a stream close.
class StallingLink {
 public:
  StallingLink() {
    folder_.write("link", R"sh(cd "$(dirname "$0")"
noting() { sh -c 'echo $$ > "$0"; exec "$@"' "$@"; }
noting up cat | noting far env CUDA_VISIBLE_DEVICES= "$@" | noting down sh relay
)sh");
    folder_.write("relay", R"sh(while IFS= read -r line; do
  printf '%s\n' "$line"
  case $line in *'"type":"result"'*) while [ -e held ]; do sleep 0.02; done ;; esac
done
)sh");
  }
  StallingLink(const StallingLink&) = delete;
  StallingLink& operator=(const StallingLink&) = delete;
  ~StallingLink() {
    if (stalled_) resume();
  }

  [[nodiscard]] std::string launcher() const { return "sh " + (folder_.path() / "link").string(); }

  /// Nothing arrives after the first result until release(), however soon or late the rest comes.
  void hold_after_first_result() const { folder_.write("held", ""); }
  void release() const { std::filesystem::remove(folder_.path() / "held"); }

  void stall() {
    signal_relays(SIGSTOP);
    stalled_ = true;
  }
  void resume() {
    signal_relays(SIGCONT);
    stalled_ = false;
  }
  void close() const { signal_relays(SIGKILL); }

  /// Waits for that. It gives up only so that a broken test ends.
  [[nodiscard]] bool far_process_ends() const {
    const std::string program = "/proc/" + std::to_string(process("far")) + "/exe";
    std::error_code gone;
    for (int look = 0; look < 30'000 && std::filesystem::exists(program, gone); ++look) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return !std::filesystem::exists(program, gone);
  }

 private:
  [[nodiscard]] pid_t process(const char* name) const { return std::stoi(folder_.read(name)); }

  void signal_relays(int signal) const {
    for (const char* relay : {"up", "down"}) kill(process(relay), signal);
  }

  TempFolder folder_;
  bool stalled_ = false;
};

}  // namespace speedlab::testing
