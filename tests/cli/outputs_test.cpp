#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include <fmt/format.h>
#include "tests/cli/program.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class CliOutputs : public ::testing::Test {
 protected:
  /// The second job would take minutes.
  static constexpr const char* long_run =
      "run prime-count --size '1000, 1e11' --backend serial --runs 1 --time-limit 60 ";
  static constexpr const char* short_run = "run prime-count --size 100 --backend serial --runs 1 ";

  [[nodiscard]] Outcome cli(const std::string& arguments, Circumstances circumstances = {}) const {
    circumstances.setup = "cd '" + folder.path().string() + "'\n" + circumstances.setup;
    return run_cli(arguments, circumstances);
  }

  /// Sends the long run a signal once its second job has begun.
  [[nodiscard]] Outcome signalled(const std::vector<int>& signals) const {
    return cli(std::string(long_run) + "--json run.json", {"echo $$ >pid", "", "[2/2]", [&] {
                                                             for (const int signal : signals)
                                                               kill(std::stoi(folder.read("pid")),
                                                                    signal);
                                                           }});
  }

  [[nodiscard]] std::string recorded_csv() const { return cli("show --lesson copies --csv -").out; }

  TempFolder folder;
};

TEST_F(CliOutputs, StandardOutputIsAddedToUnderEveryName) {
  std::filesystem::create_symlink("/dev/stdout", folder.path() / "link");
  const std::string csv = recorded_csv();
  for (const std::string name :
       {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/proc/thread-self/fd/1", "link", "log"}) {
    folder.write("log", "earlier\n");
    EXPECT_EQ(cli("show --lesson copies --csv " + name + " >>log").status, 0);
    EXPECT_EQ(folder.read("log"), "earlier\n" + csv) << name;
  }
  folder.write("log", "earlier\n");
  EXPECT_EQ(cli("standalone matrix-add --output /dev/stdout >>log").status, 0);
  EXPECT_EQ(folder.read("log"), "earlier\n" + cli("standalone matrix-add").out);
}

TEST_F(CliOutputs, AnotherStreamIsWrittenWhereItStandsAndTheTableIsStillPrinted) {
  const std::string csv = recorded_csv();
  for (const auto& [name, number] :
       {std::pair<std::string, std::string>{"/dev/stderr", "2"}, {"/dev/fd/7", "7"}}) {
    const Outcome outcome = cli("show --lesson copies --csv " + name,
                                {fmt::format("exec {0}>log; echo earlier >&{0}", number)});
    EXPECT_TRUE(contains(outcome.out, "Test PASSED"));
    EXPECT_EQ(folder.read("log"), "earlier\n" + csv) << name;
  }
}

TEST_F(CliOutputs, ANamedPipeIsOpenedOnce) {
  const Outcome outcome = cli(std::string(short_run) + "--csv pipe >table",
                              {"mkfifo pipe; timeout 60 cat pipe &", "timeout 60"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.out, ",25,"));
}

TEST_F(CliOutputs, AFileThatCannotBeWrittenIsRefusedBeforeTheRun) {
  folder.write("taken/race.recording.json/file", "");
  std::filesystem::create_symlink("missing/run.json", folder.path() / "astray");
  std::vector<std::string> commands{"record taken --lesson race"};
  for (const char* flags : {"--json missing/run.json", "--csv taken", "--markdown astray",
                            "--csv new/", "--json /dev/fd/9 9>&-", "--csv /dev/stdin </dev/null"}) {
    commands.push_back(std::string(short_run) + flags);
  }
  for (const std::string& command : commands) {
    const Outcome outcome = cli(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_TRUE(outcome.err.starts_with("speedlab-cli: Cannot write ")) << outcome.err;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_EQ(folder.entries(), 2);
}

TEST_F(CliOutputs, TwoNamesForOneFileAreRefused) {
  const Outcome outcome = cli(std::string(short_run) + "--json out --csv ./out");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "Only one of"));
}

TEST_F(CliOutputs, AHardLinkedFileThatCannotGrowStaysWhole) {
  folder.write("old.json", "earlier");
  const Outcome outcome =
      cli("show --lesson copies --json new.json", {"ln old.json new.json; ulimit -f 1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(folder.read("old.json"), "earlier");
}

TEST_F(CliOutputs, HangUpsStillWriteWhatHasFinished) {
  EXPECT_EQ(signalled({SIGHUP, SIGHUP}).status, 130);
  const Json report = Json::parse(folder.read("run.json"));
  EXPECT_EQ(report.at("benchmarks").at(0).at("answer"), "168");
  EXPECT_EQ(report.at("not_passed").at(0).at("status"), "cancelled");
}

TEST_F(CliOutputs, UnderNohupAHangUpChangesNothing) {
  const Outcome outcome =
      cli("run prime-count --size 1e11 --backend serial --time-limit 0.5 --json -",
          {"echo $$ >pid", "nohup", "[1/1]", [&] { kill(std::stoi(folder.read("pid")), SIGHUP); }});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.json().at("not_passed").at(0).at("status"), "stopped");
}

/// Leaves descriptor 8 as a pipe that nobody reads.
constexpr const char* closed_pipe = "mkfifo pipe; exec 7<>pipe 8>pipe 7<&-";

TEST_F(CliOutputs, AClosedPipeEndsTheRunAndTheReportIsWritten) {
  EXPECT_EQ(cli(std::string(long_run) + "--json run.json >&8 2>&8", {closed_pipe}).status, 130);
  EXPECT_EQ(Json::parse(folder.read("run.json")).at("not_passed").back().at("status"), "cancelled");
}

TEST_F(CliOutputs, OneClosedOutputDoesNotLoseTheOthers) {
  const Outcome outcome =
      cli(std::string(short_run) + "--json /dev/fd/8 --csv run.csv", {closed_pipe});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(folder.read("run.csv"), ",25,"));
}

TEST_F(CliOutputs, ADumbTerminalGetsPlainLines) {
  // A short run may end before its first progress line. The watchdog that writes those ends this
  // one.
  const std::string stopped_run = "run prime-count --size 1e12 --backend serial --time-limit 0.5 ";
  const auto progress_on = [&](const std::string& kind) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    EXPECT_TRUE(grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    EXPECT_EQ(cli(stopped_run + "2>" + ptsname(terminal), {"export TERM=" + kind}).status, 0);
    std::string shown;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(terminal, buffer.data(), buffer.size())) > 0;) {
      shown.append(buffer.data(), count);
    }
    close(terminal);
    return shown;
  };
  EXPECT_TRUE(contains(progress_on("xterm"), "\x1b[K"));
  const std::string plain = progress_on("dumb");
  EXPECT_TRUE(plain.starts_with("[1/1] ")) << plain;
  EXPECT_FALSE(contains(plain, "\x1b"));
}

}  // namespace
}  // namespace speedlab::testing
