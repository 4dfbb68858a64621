#include "tests/cli/program.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <stdexcept>

namespace speedlab::testing {
namespace {

pid_t start_shell(std::string script, int out, int err) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
  std::string shell = "/bin/sh";
  std::string flag = "-ec";
  std::string program = cli_path();
  const std::array<char*, 5> words{shell.data(), flag.data(), script.data(), program.data()};
  pid_t child = 0;
  const int error = posix_spawn(&child, shell.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("Cannot start a shell.");
  return child;
}

void read_some(pollfd& stream, std::string& text) {
  if (stream.fd < 0 || stream.revents == 0) return;
  std::array<char, 4096> buffer{};
  const ssize_t count = read(stream.fd, buffer.data(), buffer.size());
  if (count > 0) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  } else {
    close(stream.fd);
    stream.fd = -1;
  }
}

}  // namespace

/// The one beside the tests comes first, since both may have been copied to another machine.
std::string cli_path() {
  const auto beside =
      std::filesystem::read_symlink("/proc/self/exe").parent_path() / "speedlab-cli";
  return exists(beside) ? beside.string() : SPEEDLAB_CLI;
}

Outcome run_cli(const std::string& arguments, const Circumstances& circumstances) {
  std::array<int, 2> out{};
  std::array<int, 2> err{};
  if (pipe(out.data()) != 0 || pipe(err.data()) != 0) throw std::runtime_error("No pipe.");
  const pid_t child = start_shell(
      "unset OMP_NUM_THREADS OMP_DYNAMIC OMP_THREAD_LIMIT OMP_STACKSIZE\n"
      "unset GOMP_STACKSIZE GOMP_CPU_AFFINITY OMP_PLACES OMP_PROC_BIND\n"
      "export CUDA_VISIBLE_DEVICES=\n" +
          circumstances.setup + "\nexec " + circumstances.launcher + " \"$0\" " + arguments,
      out[1], err[1]);
  close(out[1]);
  close(err[1]);

  Outcome outcome;
  bool will_interrupt = !circumstances.interrupt_at.empty();
  std::array<pollfd, 2> streams{{{out[0], POLLIN, 0}, {err[0], POLLIN, 0}}};
  while (streams[0].fd >= 0 || streams[1].fd >= 0) {
    if (poll(streams.data(), streams.size(), -1) < 0) continue;
    read_some(streams[0], outcome.out);
    read_some(streams[1], outcome.err);
    if (will_interrupt && outcome.err.find(circumstances.interrupt_at) != std::string::npos) {
      if (circumstances.interruption) {
        circumstances.interruption();
      } else {
        kill(child, SIGINT);
      }
      will_interrupt = false;
    }
  }
  int status = 0;
  waitpid(child, &status, 0);
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return outcome;
}

}  // namespace speedlab::testing
