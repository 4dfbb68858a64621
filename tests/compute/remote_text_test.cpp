// Launchers and the protocol's lines. tests/cli has whole remote runs.
#include <gtest/gtest.h>

#include <random>

#include "compute/base/errors.hpp"
#include "compute/platform/child_process.hpp"
#include "compute/session/remote/launcher.hpp"
#include "compute/session/remote/protocol.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

using Words = std::vector<std::string>;

TEST(Launcher, IsReadAsPeopleTypeIt) {
  EXPECT_EQ(serve_command({"", "  ssh  -o 'A b'\tlab\r\n", " \"/opt/bin/\" "}),
            (Words{"ssh", "-o", "A b", "lab", "/opt/bin/speedlab-cli", "serve"}));
  EXPECT_EQ(serve_command({"", "ssh lab", "~/cli"}).at(2), "~/cli");
  EXPECT_TRUE(serve_command({"", "srun", "~/cli"}).at(1).starts_with('/'));
  EXPECT_TRUE(
      contains(message_of<InputError>([] { serve_command({"", "ssh 'lab", ""}); }), "quote"));
  EXPECT_THROW(serve_command({"", "ssh $(hostname)", ""}), InputError);
}

TEST(Launcher, AnyPathArrivesWholeBehindEachShell) {
  const std::string letters = "ab '\"\\$`;&*~#(|";
  std::mt19937 random(6);
  for (int round = 0; round < 300; ++round) {
    std::string path = "/";
    while (random() % 8 != 0) path += letters[random() % letters.size()];
    path += "cli";
    std::string command = "srun";
    for (int shells = 0; shells < 3; ++shells, command.insert(0, "ssh lab ")) {
      const Words words = serve_command({"", command, path});
      Words arriving{words.at(words.size() - 2)};
      for (int shell = 0; shell < shells; ++shell) arriving = split_command(arriving.at(0));
      ASSERT_EQ(arriving, Words{path}) << command;
    }
  }
}

TEST(Launcher, LeavesAQueueByItsOwnRoute) {
  EXPECT_EQ(dequeue_command({"", "ssh login srun -p gpu", ""}, "7"),
            (Words{"ssh", "login", "scancel", "7"}));
  EXPECT_EQ(dequeue_command({"", "ssh login 'module load slurm; srun -p gpu'", ""}, "7"),
            (Words{"ssh", "login", "module load slurm; scancel", "7"}));
  EXPECT_EQ(dequeue_command({"", "srun -p gpu", ""}, "7"), Words{});
}

TEST(Protocol, LinesSurviveAnyCutting) {
  const Words lines{"banner", "", std::string(5000, 'x'), "{\"a\": 1}"};
  const std::string stream = lines[0] + "\r\n\n" + lines[2] + "\n" + lines[3] + "\nunfinished";
  std::mt19937 random(7);
  for (int round = 0; round < 100; ++round) {
    LineBuffer buffer;
    Words read;
    for (std::size_t at = 0, length = 0; at < stream.size(); at += length) {
      length = random() % 2 == 0 ? random() % 4 : random() % 3000;
      buffer.add(stream.substr(at, length));
      while (const auto line = buffer.next()) read.push_back(*line);
    }
    ASSERT_EQ(read, lines);
  }
}

TEST(Protocol, AMessageIsFoundBehindABannerAndOtherLinesAreNone) {
  EXPECT_EQ(message_in("0: {last login}" + message_line("done")).value()["type"], "done");
  EXPECT_EQ(message_in(R"({ "type": "done", "speedlab_protocol": 1 })").value()["type"], "done");
  EXPECT_FALSE(message_in(R"({"motd": "Welcome"})"));
}

}  // namespace
}  // namespace speedlab::testing
