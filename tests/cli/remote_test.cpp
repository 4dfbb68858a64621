#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "tests/cli/program.hpp"
#include "tests/cli/ssh_server.hpp"
#include "tests/support/required_tools.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class Remote : public ::testing::Test {
 protected:
  Remote() {
    // Its name needs quoting, its banner lacks a newline, and it tells its process number.
    script("the far 'cli'", "echo $$ > " + path("far.pid") +
                                "\nprintf 'Your quota is full.'\nCUDA_VISIBLE_DEVICES= exec " +
                                cli_path() + " \"$@\"");
  }

  [[nodiscard]] std::string path(const std::string& name) const { return folder.path() / name; }

  void script(const std::string& name, const std::string& body) const {
    folder.write(name, "#!/bin/sh\n" + body + "\n");
    std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
  }

  [[nodiscard]] std::string via(const std::string& launcher) const {
    return " --via '" + launcher + "' --remote-cli \"" + path("the far 'cli'") + "\"";
  }

  /// Its first result comes at once, and its second would take years.
  [[nodiscard]] Outcome run_until(const std::string& launcher,
                                  const std::function<void()>& interruption) const {
    return run_cli(
        "run prime-count --size '1000, 1e12' --backend serial --runs 1 --time-limit 0 --json -" +
            via(launcher),
        {"", "", "[2/2]", interruption});
  }

  [[nodiscard]] pid_t process_in(const std::string& file) const {
    return std::stoi(folder.read(file));
  }

  [[nodiscard]] bool far_process_ends() const {
    const std::string program = "/proc/" + std::to_string(process_in("far.pid")) + "/exe";
    std::error_code gone;
    for (int look = 0; look < 3000 && std::filesystem::exists(program, gone); ++look) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return !std::filesystem::exists(program, gone);
  }

  void expect_first_result_kept(const Outcome& outcome, const char* status,
                                const char* cause) const {
    const Json report = outcome.json();
    EXPECT_EQ(report["benchmarks"].at(0)["answer"], "168");
    EXPECT_EQ(report["not_passed"].at(0)["status"], status);
    EXPECT_TRUE(contains(report["not_passed"].at(0)["message"], cause));
    EXPECT_TRUE(far_process_ends());
  }

  [[nodiscard]] std::string error_from(const std::string& far_end) const {
    script("odd", far_end);
    const Outcome outcome = run_cli("run matrix-add --size 8 --remote-cli " + path("odd"));
    EXPECT_EQ(outcome.status, 1);
    return outcome.err;
  }

  TempFolder folder;
};

class OverSsh : public Remote {
 protected:
  void SetUp() override {
    if (SshServer::program().empty()) SKIP_OR_FAIL("There is no sshd.");
    server = std::make_unique<SshServer>();
  }

  std::unique_ptr<SshServer> server;
};

TEST_F(OverSsh, ASweepWithTimelinesComesBackWholeAndNamesItsMachine) {
  const std::string plan = "run prime-count --size 1k..4k --threads 1,3 --runs 2 --trace --json -";
  const Outcome far = run_cli(plan + via(server->login()));
  ASSERT_EQ(far.status, 0) << far.err;
  const Json there = far.json();
  const Json here = run_cli(plan).json();
  EXPECT_EQ(there["context"]["host_name"], host_name());
  EXPECT_GT(there["context"]["limits"]["cpu_bandwidth"], 0);
  ASSERT_EQ(there["benchmarks"].size(), 9U);
  for (std::size_t row = 0; row < 9; ++row) {
    EXPECT_EQ(there["benchmarks"][row]["name"], here["benchmarks"][row]["name"]);
    EXPECT_EQ(there["benchmarks"][row]["answer"], here["benchmarks"][row]["answer"]);
    EXPECT_TRUE(there["benchmarks"][row].contains("trace"));
  }
}

TEST_F(OverSsh, TwoHopsWorkAndDefaultsFollowTheLastMachine) {
  const std::string one_core = " taskset -c " + std::to_string(sched_getcpu());
  const Outcome outcome = run_cli("run matrix-add --size 8 --runs 1 --json -" +
                                  via(server->login() + " " + server->login() + one_core));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json()["plan"]["threads"], Json({1}));
}

TEST_F(OverSsh, CancelEndsTheFarProcess) {
  const Outcome outcome = run_until(server->login(), nullptr);
  EXPECT_EQ(outcome.status, 130);
  expect_first_result_kept(outcome, "cancelled", "Cancelled");
}

TEST_F(OverSsh, ACrashOverThereIsNamed) {
  const Outcome outcome = run_until(server->login(), [&] { kill(process_in("far.pid"), SIGSEGV); });
  EXPECT_EQ(outcome.status, 1);
  expect_first_result_kept(outcome, "failed", "crashed: segmentation fault");
}

TEST_F(OverSsh, BothEndsLeaveAClosedConnection) {
  script("noting", "echo $$ > " + path("ssh.pid") + "\nexec \"$@\"");
  const Outcome outcome = run_until(path("noting") + " " + server->login(),
                                    [&] { kill(process_in("ssh.pid"), SIGKILL); });
  expect_first_result_kept(outcome, "failed", "launcher was killed");
}

TEST_F(OverSsh, ARefusedLoginAndAMissingProgramAreNamed) {
  EXPECT_TRUE(contains(run_cli("info" + via(server->login("stranger"))).err, "login was refused"));
  const Outcome missing =
      run_cli("info --remote-cli '~/no/such-cli' --via '" + server->login() + "'");
  EXPECT_EQ(missing.status, 1);
  EXPECT_TRUE(contains(missing.err, "was not found over there"));
}

TEST_F(Remote, NoLauncherMeansASeparateProcessHere) {
  const Outcome outcome =
      run_cli("run --lesson overflow --size 2e5 --set target=0 --via '' --json -");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["not_passed"][0]["answer"], "7");
  EXPECT_EQ(outcome.json()["context"]["host_name"], "");
  EXPECT_TRUE(contains(run_cli("info" + via("env")).out, "CPU memory"));
}

TEST_F(Remote, AFarEndThatMisbehavesIsNamed) {
  EXPECT_TRUE(contains(error_from(R"(echo '{"speedlab_protocol":2}'; exec cat)"), "in protocol 2"));
  EXPECT_TRUE(contains(error_from("exec cat /dev/zero"), "over 16 MiB"));
  EXPECT_TRUE(contains(error_from(R"(echo '{"speedlab_protocol":1,"ty')"), "cut short"));
  EXPECT_TRUE(contains(error_from("echo 'No such partition' >&2; exit 3"), "No such partition"));
  EXPECT_TRUE(contains(error_from("exec " + cli_path() + " serve < /dev/null"), "ssh -n"));
  EXPECT_TRUE(
      contains(run_cli("info --via no-such-launcher").err, "Cannot start no-such-launcher"));
}

TEST_F(Remote, SrunsKillForMemoryGetsItsAdviceAndKeepsWhatHadFinished) {
  script("srun",
         "\"$@\" 2>/dev/null\necho 'srun: error: node7: task 0: Out Of Memory' >&2\nexit 1");
  const Outcome outcome = run_until(path("srun"), [&] { kill(process_in("far.pid"), SIGKILL); });
  EXPECT_EQ(outcome.status, 1);
  expect_first_result_kept(outcome, "failed", "srun --mem=");
}

TEST_F(Remote, ALauncherThatClosesItsOutputAndLivesOnIsNotWaitedFor) {
  EXPECT_TRUE(contains(error_from(cli_path() + " serve < /dev/null\nexec sleep 600 >&-"),
                       "The connection was closed."));
}

TEST_F(Remote, BadInputIsRefusedBeforeAnyLogin) {
  EXPECT_EQ(run_cli("run matrix-add --size 0" + via("env")).status, 2);
  EXPECT_EQ(run_cli("run matrix-add" + via("env; env")).status, 2);
  EXPECT_EQ(folder.read("far.pid"), "");
}

TEST_F(Remote, CancellingInTheQueueTakesTheJobOutByTheSameRoute) {
  script("srun", "echo 'srun: job 42 queued and waiting for resources' >&2; exec sleep 600");
  script("scancel", "echo \"$@\" > " + path("cancelled"));
  const Outcome outcome = run_cli("run matrix-add" + via("env " + path("srun") + " --gres=gpu:1"),
                                  {"", "", "Waiting in Slurm's queue, as job 42"});
  EXPECT_EQ(outcome.status, 130);
  EXPECT_EQ(folder.read("cancelled"), "42\n");
}

TEST_F(Remote, ServeTakesABarePlanFromAFile) {
  folder.write(
      "plan", R"({"workload": "prime-count", "sizes": [1000], "backends": ["serial"], "runs": 1})");
  const Outcome outcome = run_cli("serve < " + path("plan"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.out.starts_with(R"({"speedlab_protocol":1,"type":"hello")"));
  EXPECT_TRUE(contains(outcome.out, R"("answer":"168")"));
  EXPECT_TRUE(outcome.out.ends_with("\"done\"}\n"));

  folder.write("plan", R"({"workload": "prime-count", "sizes": [0]})");
  const Outcome refused = run_cli("serve < " + path("plan"));
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(contains(refused.out, "plan.sizes"));
}

}  // namespace
}  // namespace speedlab::testing
