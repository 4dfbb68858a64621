#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "compute/platform/child_process.hpp"
#include "tests/support/temp_folder.hpp"

namespace speedlab::testing {

/// A real OpenSSH server on loopback, for this user alone, with keys that die with it.
class SshServer {
 public:
  /// Empty where there is none. scripts/test unpacks one.
  static std::string program() {
    for (const char* path : {"/usr/sbin/sshd", SPEEDLAB_UNPACKED_SSHD}) {
      if (std::filesystem::exists(path)) return path;
    }
    return "";
  }

  SshServer() : port_(std::to_string(free_port())) {
    for (const char* key : {"host", "user", "stranger"}) {
      ChildProcess({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file(key)}, Terminal::none)
          .end(std::chrono::seconds(30));
    }
    folder_.write("banner", "Welcome to the {department's} cluster.\n");
    folder_.write("known_hosts", "[127.0.0.1]:" + port_ + " " + folder_.read("host.pub"));
    folder_.write("sshd_config",
                  "ListenAddress 127.0.0.1:" + port_ + "\nHostKey " + file("host") +
                      "\nAuthorizedKeysFile " + file("user.pub") + "\nBanner " + file("banner") +
                      "\nAuthenticationMethods publickey\nStrictModes no\nPidFile none\n" +
                      helper_settings());
    std::vector<std::string> command =
        geteuid() == 0 ? needs_of_root() : std::vector<std::string>{};
    command.insert(command.end(), {program(), "-D", "-e", "-f", file("sshd_config")});
    server_.emplace(command, Terminal::none);
    std::string log;
    while (log.find("Server listening") == std::string::npos) {
      const bool ended = server_->ending().has_value();
      log += server_->read(std::chrono::milliseconds(100)).err;
      if (ended) throw std::runtime_error("sshd did not start: " + log);
    }
  }

  /// A launcher that reads none of the user's own settings or keys.
  [[nodiscard]] std::string login(const std::string& key = "user") const {
    return "ssh -F none -o IdentitiesOnly=yes -o IdentityAgent=none -o BatchMode=yes -i " +
           file(key) + " -o UserKnownHostsFile=" + file("known_hosts") + " -p " + port_ +
           " 127.0.0.1";
  }

 private:
  /// From OpenSSH 9.8 on, it starts helper programs, which an unpacked one must be shown.
  static std::string helper_settings() {
    const auto helpers = std::filesystem::path(program()).parent_path() / "../lib/openssh";
    std::string lines;
    for (const auto& [key, name] :
         {std::pair{"SshdSessionPath ", "sshd-session"}, {"SshdAuthPath ", "sshd-auth"}}) {
      if (exists(helpers / name)) lines += key + (helpers / name).string() + "\n";
    }
    return lines;
  }

  /// Started as root, it insists on a folder and on a user named sshd. The command that this
  /// returns shows it a list of users of its own, so that the machine's list stays as it is.
  std::vector<std::string> needs_of_root() {
    std::filesystem::create_directories("/run/sshd");
    folder_.write("passwd", "root:*:0:0::" + folder_.path().string() +
                                ":/bin/sh\nsshd:*:65534:65534::/run/sshd:/usr/sbin/nologin\n");
    folder_.write("group", "root:x:0:\n");
    return {"env", "LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_PASSWD=" + file("passwd"),
            "NSS_WRAPPER_GROUP=" + file("group")};
  }

  static int free_port() {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    const bool found =
        probe >= 0 && bind(probe, general, size) == 0 && getsockname(probe, general, &size) == 0;
    close(probe);
    if (!found) throw std::runtime_error("No port is free.");
    return ntohs(address.sin_port);
  }

  [[nodiscard]] std::string file(const std::string& name) const { return folder_.path() / name; }

  TempFolder folder_;
  std::string port_;
  std::optional<ChildProcess> server_;
};

}  // namespace speedlab::testing
