// Connections from processes that another program has started for us. A port implements this anew.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compute/platform/child_process.hpp"

namespace speedlab {

/// It greets each caller with one random token, and hears only those who answer with another. No
/// call blocks beyond its wait.
class Switchboard {
 public:
  enum class State {
    open,
    closed,
    lost  ///< The caller's machine has not answered for five seconds.
  };

  struct News {
    int line;
    std::string bytes;
    State state;
  };

  /// Listens on a socket in a folder that only this user can enter, or with an empty `folder` on a
  /// TCP port. Throws std::system_error.
  explicit Switchboard(const std::filesystem::path& folder);

  /// The greeting, the secret, the port or 0, and then this machine's IPv4 addresses or the folder.
  [[nodiscard]] std::string address() const;

  /// In the order in which it came.
  std::vector<News> listen(std::chrono::milliseconds wait);
  /// For a few bytes. They are dropped if the line is full or closed.
  void send(int line, std::string_view bytes) const;
  void hand_over(int line, OwnedDescriptor& to);

  /// It takes no further calls, and drops those who have not given the secret.
  void close_to_callers();
  void hang_up();

 private:
  struct Caller {
    OwnedDescriptor socket;
    std::string secret;  ///< As much of it as has come.
  };

  void accept_callers();
  void hear(int line, std::vector<News>& news);

  std::filesystem::path folder_;
  std::string greeting_;
  std::string secret_;
  int port_ = 0;
  OwnedDescriptor listener_;
  OwnedDescriptor events_;
  std::map<int, Caller> callers_;
  int next_line_ = 1;
};

}  // namespace speedlab
