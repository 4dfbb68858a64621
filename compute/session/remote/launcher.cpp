#include "compute/session/remote/launcher.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <string_view>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/platform/child_process.hpp"

namespace speedlab {
namespace {

/// Backslashes, unlike quotes, nest without the empty '' that glibc's wordexp takes for a word.
std::string quoted_for_shell(const std::string& word) {
  std::string quoted;
  for (const char letter : word) {
    if (std::string_view(R"( !"#$&'()*;<>?[\]^`{|}~)").find(letter) != std::string_view::npos) {
      quoted += '\\';
    }
    quoted += letter;
  }
  return quoted;
}

std::vector<std::string> launcher_words(const Launcher& launcher) {
  return split_command(one_line(launcher.command));
}

}  // namespace

std::string Launcher::program() const {
  std::string path = split_at(one_line(cli), "\n").front();
  // File managers copy a path with quotes round it.
  if (path.size() > 2 && path.front() == path.back() && (path[0] == '"' || path[0] == '\'')) {
    path = path.substr(1, path.size() - 2);
  }
  if (path.ends_with('/')) path += "speedlab-cli";
  if (!path.empty()) return path;
  return is_local() ? (own_folder() / "speedlab-cli").string() : "speedlab-cli";
}

std::vector<std::string> serve_command(const Launcher& launcher) {
  std::vector<std::string> words = launcher_words(launcher);
  std::string program = launcher.program();
  if (program.starts_with('-')) throw InputError("The path of speedlab-cli cannot begin with -.");

  // Each ssh hands the rest of the line to a shell. The last of them is to expand ~, as it alone
  // knows that home; with no ssh, nothing else would.
  const auto shells = std::ranges::count_if(words, [](const std::string& word) {
    return std::filesystem::path(word).filename() == "ssh";
  });
  program = program.starts_with("~/") ? "~/" + quoted_for_shell(program.substr(2))
                                      : quoted_for_shell(program);
  if (shells == 0) program = split_command(program).front();
  for (auto shell = shells; shell > 1; --shell) program = quoted_for_shell(program);

  words.insert(words.end(), {program, "serve"});
  if (launcher.allows_code) words.emplace_back("--allow-code");
  if (!launcher.mpi_launcher.empty()) {
    words.push_back("--mpi-launcher=" + one_line(launcher.mpi_launcher));
    for (auto shell = shells; shell > 0; --shell) words.back() = quoted_for_shell(words.back());
  }
  return words;
}

std::vector<std::string> dequeue_command(const Launcher& launcher, const std::string& job) {
  std::vector<std::string> route;
  for (const std::string& word : launcher_words(launcher)) {
    // It may be a word, the end of a path, or a part of a quoted command.
    const std::size_t at = (word + " ").find("srun ");
    if (at != std::string::npos &&
        (at == 0 || std::string_view(" /;&").find(word[at - 1]) != std::string_view::npos)) {
      if (!route.empty()) route.insert(route.end(), {word.substr(0, at) + "scancel", job});
      return route;
    }
    route.push_back(word);
  }
  return {};
}

Machine unknown_machine(const Launcher& launcher) {
  Machine machine;
  machine.cpu.name = "Unknown CPU";
  machine.host = launcher.name;
  machine.far_memory = std::numeric_limits<Index>::max();
  return machine;
}

}  // namespace speedlab
