#include <arpa/inet.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <system_error>

#include "compute/platform/switchboard.hpp"

namespace speedlab {
namespace {

constexpr int listening_line = 0;

int required_of_socket(int outcome) {
  if (outcome >= 0) return outcome;
  throw std::system_error(errno, std::generic_category(), "Cannot listen for MPI's ranks");
}

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  required_of_socket(getentropy(bits.data(), sizeof bits));
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

/// The way through /proc is short enough for a socket's address, wherever the folder lies.
void bind_in_folder(int socket, const std::filesystem::path& folder) {
  OwnedDescriptor opened;
  opened.number = required_of_socket(::open(folder.c_str(), O_PATH | O_CLOEXEC));
  sockaddr_un address{AF_UNIX, {}};
  fmt::format_to_n(address.sun_path, sizeof address.sun_path - 1, "/proc/self/fd/{}/socket",
                   opened.number);
  required_of_socket(bind(socket, reinterpret_cast<sockaddr*>(&address), sizeof address));
}

int bind_to_any_port(int socket) {
  sockaddr_in address{AF_INET, 0, {}, {}};
  socklen_t length = sizeof address;
  required_of_socket(bind(socket, reinterpret_cast<sockaddr*>(&address), length));
  required_of_socket(getsockname(socket, reinterpret_cast<sockaddr*>(&address), &length));
  return ntohs(address.sin_port);
}

/// The loopback's only where there is no other, since it leads elsewhere on every other machine.
std::string own_addresses() {
  ifaddrs* all = nullptr;
  required_of_socket(getifaddrs(&all));
  std::string text;
  for (const ifaddrs* one = all; one != nullptr; one = one->ifa_next) {
    if (one->ifa_addr == nullptr || one->ifa_addr->sa_family != AF_INET ||
        (one->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
      continue;
    std::array<char, INET_ADDRSTRLEN> name{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(one->ifa_addr)->sin_addr, name.data(),
              name.size());
    text += fmt::format("{} ", name.data());
  }
  freeifaddrs(all);
  return text.empty() ? "127.0.0.1" : text;
}

/// The other machine's system answers these probes, however busy the caller is.
void keep_alive(int socket) {
  const auto set = [&](int level, int name, int value) {
    setsockopt(socket, level, name, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 2);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 1);
  set(IPPROTO_TCP, TCP_KEEPCNT, 3);
}

void report_reads(int events, int socket, int line) {
  epoll_event wanted{EPOLLIN, {}};
  wanted.data.fd = line;
  required_of_socket(epoll_ctl(events, EPOLL_CTL_ADD, socket, &wanted));
}

}  // namespace

Switchboard::Switchboard(const std::filesystem::path& folder)
    : folder_(folder), greeting_(random_token()), secret_(random_token()) {
  listener_.number = required_of_socket(
      socket(folder.empty() ? AF_INET : AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (folder.empty()) {
    port_ = bind_to_any_port(listener_.number);
  } else {
    bind_in_folder(listener_.number, folder);
  }
  required_of_socket(::listen(listener_.number, SOMAXCONN));
  events_.number = required_of_socket(epoll_create1(EPOLL_CLOEXEC));
  report_reads(events_.number, listener_.number, listening_line);
}

std::string Switchboard::address() const {
  return fmt::format("{} {} {} {}", greeting_, secret_, port_,
                     port_ != 0 ? own_addresses() : folder_.string());
}

void Switchboard::accept_callers() {
  while (true) {
    const int accepted = accept4(listener_.number, nullptr, nullptr, SOCK_CLOEXEC);
    if (accepted < 0 && errno == EMFILE) required_of_socket(accepted);
    if (accepted < 0) return;
    const int line = next_line_++;
    callers_[line].socket.number = accepted;
    if (port_ != 0) keep_alive(accepted);
    report_reads(events_.number, accepted, line);
    send(line, greeting_);
  }
}

void Switchboard::hear(int line, std::vector<News>& news) {
  const auto found = callers_.find(line);
  if (found == callers_.end()) return;
  Caller& caller = found->second;
  std::array<char, 4096> piece{};
  const ssize_t count = recv(caller.socket.number, piece.data(), piece.size(), MSG_DONTWAIT);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (count <= 0) {
    const bool is_lost = count < 0 && errno != ECONNRESET && errno != EPIPE;
    if (caller.secret == secret_) news.push_back({line, "", is_lost ? State::lost : State::closed});
    callers_.erase(found);
    return;
  }
  std::string_view bytes(piece.data(), static_cast<std::size_t>(count));
  const std::size_t of_secret = std::min(bytes.size(), secret_.size() - caller.secret.size());
  caller.secret += bytes.substr(0, of_secret);
  bytes.remove_prefix(of_secret);
  // Only a whole secret is judged, so that it cannot be guessed piece by piece.
  if (caller.secret.size() < secret_.size()) return;
  if (caller.secret != secret_) {
    callers_.erase(found);
  } else if (!bytes.empty()) {
    news.push_back({line, std::string(bytes), State::open});
  }
}

std::vector<Switchboard::News> Switchboard::listen(std::chrono::milliseconds wait) {
  std::array<epoll_event, 256> ready{};
  const int count =
      epoll_wait(events_.number, ready.data(), ready.size(), static_cast<int>(wait.count()));
  std::vector<News> news;
  for (int index = 0; index < count; ++index) {
    const int line = ready.at(static_cast<std::size_t>(index)).data.fd;
    line == listening_line ? accept_callers() : hear(line, news);
  }
  return news;
}

void Switchboard::send(int line, std::string_view bytes) const {
  if (const auto found = callers_.find(line); found != callers_.end())
    ::send(found->second.socket.number, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

void Switchboard::hand_over(int line, OwnedDescriptor& to) {
  const auto found = callers_.find(line);
  if (found == callers_.end()) return;
  epoll_ctl(events_.number, EPOLL_CTL_DEL, found->second.socket.number, nullptr);
  std::swap(to.number, found->second.socket.number);
  callers_.erase(found);
}

void Switchboard::close_to_callers() {
  listener_.close();
  std::erase_if(callers_, [&](const auto& caller) { return caller.second.secret != secret_; });
}

void Switchboard::hang_up() {
  listener_.close();
  callers_.clear();
}

}  // namespace speedlab
