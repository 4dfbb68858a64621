#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include <array>
#include <climits>
#include <csignal>
#include <system_error>

#include "compute/base/errors.hpp"
#include "compute/base/time.hpp"
#include "compute/platform/affinity.hpp"
#include "compute/platform/child_process.hpp"

namespace speedlab {
namespace {

/// No value at the stream's end.
std::optional<std::string> read_ready(const pollfd& stream) {
  if (stream.revents == 0) return "";
  std::string text(std::size_t{1} << 16, '\0');
  const ssize_t count = ::read(stream.fd, text.data(), text.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return "";
  if (count <= 0) return std::nullopt;
  text.resize(count);
  return text;
}

void require_success(int outcome) {
  if (outcome != 0) throw std::system_error(errno, std::generic_category());
}

template <int Signal>
void announce_signal(const char* words) {
  static std::string_view line;
  line = words;
  struct sigaction action{};
  action.sa_flags = SA_RESETHAND;
  action.sa_handler = [](int) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
    raise(Signal);
  };
  sigaction(Signal, &action, nullptr);
}

}  // namespace

std::vector<std::string> split_command(const std::string& command) {
  wordexp_t expansion{};
  switch (wordexp(command.c_str(), &expansion, WRDE_NOCMD | WRDE_UNDEF)) {
    case 0:
      break;
    case WRDE_BADVAL:
      throw InputError("The launcher names a variable that is not set here.");
    case WRDE_SYNTAX:
      throw InputError("The launcher has a quote that is not closed.");
    default:
      throw InputError(
          "The launcher must be one command, without | & ; < > ( ) { } or `. Put what is meant "
          "for the far machine's shell in single quotes.");
  }
  std::vector<std::string> words(expansion.we_wordv, expansion.we_wordv + expansion.we_wordc);
  wordfree(&expansion);
  return words;
}

std::filesystem::path this_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

void OwnedDescriptor::close() {
  if (number >= 0) ::close(number);
  number = -1;
}

ChildProcess::ChildProcess(std::vector<std::string> words, Terminal terminal)
    : leads_group_(terminal == Terminal::none) {
  std::array<OwnedDescriptor, 3> theirs;
  const std::array ours{&in_, &out_, &err_};
  for (int stream = 0; stream < 3; ++stream) {
    std::array<int, 2> ends{};
    // Its input is a socket, since only a socket can be written to without risking SIGPIPE.
    require_success(stream == STDIN_FILENO
                        ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                        : pipe2(ends.data(), O_CLOEXEC));
    ours.at(stream)->number = ends[0];
    theirs.at(stream).number = ends[1];
  }

  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, theirs.at(stream).number, stream);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (leads_group_) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const Unbound on_every_core;
  const int error =
      posix_spawnp(&id_, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

ChildProcess::~ChildProcess() { end({}); }

ChildProcess::Output ChildProcess::read(std::chrono::milliseconds wait) {
  std::array<pollfd, 3> streams{{{unsent_.empty() ? -1 : in_.number, POLLOUT, 0},
                                 {out_.number, POLLIN, 0},
                                 {err_.number, POLLIN, 0}}};
  poll(streams.data(), streams.size(), static_cast<int>(wait.count()));
  if (streams[0].revents != 0) {
    const ssize_t sent =
        ::send(in_.number, unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != EAGAIN) unsent_.erase(0, sent >= 0 ? sent : std::string::npos);
  }
  const auto take = [](const pollfd& polled, OwnedDescriptor& stream) {
    std::optional<std::string> text = read_ready(polled);
    if (!text) stream.close();
    return std::move(text).value_or("");
  };
  return {take(streams[1], out_), take(streams[2], err_)};
}

std::optional<ChildProcess::Ending> ChildProcess::ending() {
  int status = 0;
  if (!ending_ && waitpid(id_, &status, WNOHANG) != 0) {
    ending_ = WIFSIGNALED(status) ? Ending{0, WTERMSIG(status)} : Ending{WEXITSTATUS(status), 0};
  }
  return ending_;
}

bool ChildProcess::ends_within(std::chrono::milliseconds wait) {
  const auto deadline = Clock::now() + wait;
  while (!ending() && Clock::now() < deadline) read(std::chrono::milliseconds(2));
  return ending_.has_value();
}

void ChildProcess::end(std::chrono::milliseconds grace) {
  in_.close();
  if (ends_within(grace)) return;
  kill(leads_group_ ? -id_ : id_, SIGTERM);
  if (ends_within(std::chrono::milliseconds(700))) return;
  kill(leads_group_ ? -id_ : id_, SIGKILL);
  ends_within(std::chrono::milliseconds(200));
}

std::optional<std::string> read_input(std::chrono::milliseconds wait) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  poll(&input, 1, static_cast<int>(wait.count()));
  return read_ready(input);
}

void announce_crashes() {
  std::signal(SIGPIPE, SIG_IGN);
  announce_signal<SIGSEGV>("speedlab-cli crashed: segmentation fault\n");
  announce_signal<SIGBUS>("speedlab-cli crashed: bus error\n");
  announce_signal<SIGILL>("speedlab-cli crashed: illegal instruction\n");
  announce_signal<SIGFPE>("speedlab-cli crashed: arithmetic error\n");
  announce_signal<SIGABRT>("speedlab-cli crashed: aborted\n");
}

}  // namespace speedlab
