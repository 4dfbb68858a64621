// A launcher passes no stream on to a rank, so each rank connects to Speedlab by itself.
#pragma once

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "compute/code/worker/mpi/rank_messages.hpp"

namespace speedlab::worker {

class Dialler {
 public:
  Dialler() {
    const char* text = std::getenv(address_variable);
    int taken = 0;
    if (text == nullptr ||
        std::sscanf(text, "%32s %32s %d %n", greeting_, secret_, &port_, &taken) != 3) {
      fail("the launcher has not passed its variables on");
    }
    places_ = text + taken;
  }

  [[nodiscard]] bool is_on_network() const { return port_ != 0; }

  /// Ends the rank if Speedlab is out of reach.
  [[nodiscard]] int open_line(Line kind, int rank, int ranks) const {
    const int line = is_on_network() ? dial_network() : dial_folder();
    if (line < 0) fail("it cannot connect to Speedlab");
    Hello hello{kind, rank, ranks, {}};
    gethostname(hello.host, sizeof hello.host - 1);
    if (::send(line, secret_, token_bytes, MSG_NOSIGNAL) < 0 ||
        ::send(line, &hello, sizeof hello, MSG_NOSIGNAL) < 0) {
      fail("Speedlab has hung up");
    }
    if (is_on_network()) tune(line, kind);
    return line;
  }

 private:
  static constexpr int token_bytes = 32;
  static constexpr int most_addresses = 32;

  [[noreturn]] static void fail(const char* why) {
    char host[68]{};
    gethostname(host, sizeof host - 1);
    std::fprintf(stderr, "A rank on %s gave up: %s.\n", host, why);
    _exit(EXIT_FAILURE);
  }

  /// A rank that is cut off from Speedlab must end by itself, since nobody can tell it to.
  static void tune(int line, Line kind) {
    const auto set = [&](int level, int name, int value) {
      setsockopt(line, level, name, &value, sizeof value);
    };
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    if (kind != Line::watch) return;
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 2);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 1);
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, 8000);
  }

  /// Here, one of Speedlab's addresses may be another machine's, which must not get the secret.
  [[nodiscard]] bool is_greeted_on(int line) const {
    char heard[token_bytes];
    fcntl(line, F_SETFL, 0);
    return recv(line, heard, sizeof heard, MSG_WAITALL) == token_bytes &&
           std::memcmp(heard, greeting_, sizeof heard) == 0;
  }

  /// The way through /proc is short enough for a socket's address, wherever the folder lies.
  [[nodiscard]] int dial_folder() const {
    const int folder = open(places_, O_PATH | O_CLOEXEC);
    sockaddr_un address{AF_UNIX, {}};
    std::snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/socket", folder);
    const int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int outcome = connect(line, reinterpret_cast<sockaddr*>(&address), sizeof address);
    close(folder);
    return outcome == 0 && is_greeted_on(line) ? line : -1;
  }

  /// Tries all of Speedlab's addresses at once, since most networks drop what they cannot deliver.
  [[nodiscard]] int dial_network() const {
    pollfd tries[most_addresses];
    int count = 0;
    char word[16];
    int taken = 0;
    for (const char* rest = places_;
         count < most_addresses && std::sscanf(rest, "%15s%n", word, &taken) == 1; rest += taken) {
      sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port_)), {}, {}};
      inet_pton(AF_INET, word, &address.sin_addr);
      const int line = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
      // NOLINTNEXTLINE(bugprone-unused-return-value): a failure shows in the poll.
      static_cast<void>(connect(line, reinterpret_cast<sockaddr*>(&address), sizeof address));
      tries[count++] = {line, POLLIN, 0};
    }
    int found = -1;
    while (found < 0 && count > 0 && poll(tries, count, 20'000) != 0) {
      for (int index = count - 1; index >= 0 && found < 0; --index) {
        if (tries[index].revents == 0) continue;
        const int line = tries[index].fd;
        tries[index] = tries[--count];
        if (is_greeted_on(line)) found = line;
        if (found != line) close(line);
      }
    }
    while (count > 0) close(tries[--count].fd);
    return found;
  }

  char greeting_[token_bytes + 1]{};
  char secret_[token_bytes + 1]{};
  int port_ = 0;
  const char* places_ = "";
};

}  // namespace speedlab::worker
