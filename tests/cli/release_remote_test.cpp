// Each end of a remote run, against what version 1.0.0 sent from the other.
#include <sstream>

#include <fmt/format.h>
#include "compute/platform/child_process.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/release_samples.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"
#include "version.hpp"

namespace speedlab::testing {
namespace {

/// The plan in remote/run.request.jsonl.
constexpr const char* recorded_run =
    "run prime-count --size '100, 200, 400' --threads 3 --set schedule=guided --runs 2 --trace ";

std::string transcript(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(release_sample("remote/" + name + ".jsonl")).rdbuf();
  return text.str();
}

/// But for heartbeats and progress, which depend on the clock.
std::vector<Json> messages_in(const std::string& text) {
  std::vector<Json> messages;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const Json message = Json::parse(line);
    if (message["type"] != "heartbeat" && message["type"] != "progress")
      messages.push_back(message);
  }
  return messages;
}

class OlderServer : public ::testing::Test {
 protected:
  /// It greets, notes the request, and sends the rest of `answer`.
  [[nodiscard]] Outcome ask(const std::string& arguments, const std::string& answer,
                            const std::string& ending = "cat > /dev/null") const {
    folder.write("answer", answer);
    folder.write("server",
                 "cd \"$(dirname \"$0\")\"\nhead -n 1 answer\nhead -n 1 > request\n"
                 "tail -n +2 answer\n" +
                     ending + "\n");
    return run_cli(arguments + " --via 'sh " + (folder.path() / "server").string() + "'");
  }

  static std::string greeting() {
    return messages_in(transcript("run.answer")).at(0).dump() + "\n";
  }

  TempFolder folder;
};

TEST_F(OlderServer, GetsThePlanItsOwnWindowSentAndItsResultsArriveWhole) {
  const Outcome outcome = ask(recorded_run + std::string("--json -"), transcript("run.answer"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json sent = Json::parse(folder.read("request"));
  const Json of_old = messages_in(transcript("run.request")).at(0);
  expect_all_kept(of_old, sent);
  EXPECT_EQ(sent["plan"], of_old["plan"]);  // It refuses a plan with any more.

  const Json report = outcome.json();
  EXPECT_EQ(report["context"]["speedlab_version"], "1.0.0");
  std::size_t passed = 0;
  std::size_t others = 0;
  for (const Json& message : messages_in(transcript("run.answer"))) {
    if (message["type"] != "result") continue;
    expect_all_kept(message["result"], message["result"]["status"] == "passed"
                                           ? report["benchmarks"].at(passed++)
                                           : report["not_passed"].at(others++));
  }
  EXPECT_EQ(passed, 6U);
  EXPECT_EQ(others, 3U);
}

TEST_F(OlderServer, DescribesItsMachine) {
  const Outcome outcome = ask("info", transcript("info.answer"));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "1.0.0, release build"));
  expect_all_kept(messages_in(transcript("info.request")).at(0),
                  Json::parse(folder.read("request")));
}

TEST_F(OlderServer, IsNamedWithItsRefusal) {
  const Outcome outcome = ask(recorded_run, transcript("refusal.answer"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "Speedlab 1.0.0 on lab-gpu refused the plan. "));
  EXPECT_TRUE(contains(outcome.err, "Unknown workload"));
}

TEST_F(OlderServer, IsNamedWhenItGivesUpOnAShortStall) {
  const Outcome outcome = ask(recorded_run, greeting(),
                              "echo 'speedlab-cli: the connection fell silent' >&2; exit 130");
  EXPECT_TRUE(contains(outcome.err, "Speedlab 1.0.0 on lab-gpu gives up when it stalls for 1.5 s"));
}

TEST_F(OlderServer, IsNotSentAPlanThatItLacksAPartOf) {
  Json hello = Json::parse(run_cli("serve < /dev/null").out);
  hello["context"]["speedlab_version"] = "0.9.0";
  hello["host"] = "lab";
  std::erase(hello["abilities"].get_ref<Json::array_t&>(), "prime-count:schedule=guided");
  const Outcome outcome = ask(recorded_run + std::string("--json -"), hello.dump() + "\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "Speedlab 0.9.0 on lab lacks the setting schedule=guided"));
  EXPECT_TRUE(outcome.json()["benchmarks"].empty());
  EXPECT_EQ(folder.read("request"), "");
}

TEST_F(OlderServer, NeverPassesOffAnotherRunAsThePlans) {
  const Outcome outcome = ask("run prime-count --size 100 --backend openmp --threads 3 --json -",
                              transcript("run.answer"));
  EXPECT_TRUE(
      contains(outcome.err, "1.0.0 on lab-gpu ran prime-count/serial/textbook/size:100, which"));
  EXPECT_TRUE(outcome.json()["benchmarks"].empty());
}

/// What today's `serve` writes, while its input stays open as a window's does.
std::vector<Json> answers_to(const std::string& request) {
  ChildProcess server({"env", "CUDA_VISIBLE_DEVICES=", cli_path(), "serve"}, Terminal::none);
  server.send(request);
  std::string text;
  while (!server.has_closed_output()) text += server.read(std::chrono::milliseconds(100)).out;
  return messages_in(text);
}

/// Version 1.0.0 must find each field that its own server sent, with the same type.
void expect_same_fields(const Json& older, const Json& newer, const std::string& place) {
  if (older.is_number() && newer.is_number()) return;
  ASSERT_STREQ(newer.type_name(), older.type_name()) << place;
  if (older.is_array() && !older.empty() && !newer.empty()) {
    expect_same_fields(older[0], newer[0], place);
  }
  if (!older.is_object()) return;
  for (const auto& [key, value] : older.items()) {
    if (key == "other_load" || key == "message") continue;  // These depend on the machine.
    expect_same_fields(value, newer.value(key, Json()), fmt::format("{}/{}", place, key));
  }
}

TEST(OlderWindow, GetsTheAnswersThatItsOwnServerGave) {
  for (const std::string name : {"run", "info"}) {
    const std::vector<Json> older = messages_in(transcript(name + ".answer"));
    const std::vector<Json> newer = answers_to(transcript(name + ".request"));
    ASSERT_EQ(newer.size(), older.size()) << name;
    for (std::size_t line = 0; line < older.size(); ++line) {
      expect_same_fields(older[line], newer[line], name + std::to_string(line));
      for (const char* field : {"/speedlab_protocol", "/type", "/result/name", "/result/index",
                                "/result/status", "/result/answer", "/result/options/schedule"}) {
        const Json::json_pointer place(field);
        EXPECT_EQ(newer[line].value(place, Json()), older[line].value(place, Json())) << field;
      }
    }
  }
}

TEST(LaterWindow, HasWhatThisServerDoesNotKnowRefusedAndNeverPassedOver) {
  const auto refusal_of = [](const char* field, const Json& value) {
    Json request = messages_in(transcript("run.request")).at(0);
    request["plan"][field] = value;
    const std::vector<Json> answers = answers_to(request.dump() + "\n");
    EXPECT_EQ(answers.size(), 2U) << field;
    return answers.back().value("message", "");
  };
  EXPECT_TRUE(contains(refusal_of("voltage", 3), std::string("to Speedlab ") + speedlab_version));
  EXPECT_TRUE(contains(refusal_of("workload", "weather"), "weather"));
  EXPECT_TRUE(contains(refusal_of("levels", {"textbook", "quantum"}), "quantum"));
  EXPECT_TRUE(contains(refusal_of("options", {{"spokes", {"30"}}}), "spokes"));
}

}  // namespace
}  // namespace speedlab::testing
