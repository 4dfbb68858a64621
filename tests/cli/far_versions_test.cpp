// Remote runs whose two ends are of different versions.
#include "tests/cli/program.hpp"
#include "tests/support/release_samples.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"
#include "version.hpp"

namespace speedlab::testing {
namespace {

/// A script that greets as the real version 1.1.0 did, notes the request, and sends `answer`.
class OtherServer : public ::testing::Test {
 protected:
  [[nodiscard]] Outcome ask(const std::string& arguments, const std::string& answer = "") const {
    folder.write("hello", hello.dump() + "\n");
    folder.write("answer", answer);
    folder.write("server", "cat hello\nhead -n 1 > request\ncat answer\ncat > /dev/null\n");
    return run_cli(arguments + " --via 'sh server'", {"cd '" + folder.path().string() + "'"});
  }

  static std::string refusal(const std::string& version, const std::string& cause) {
    return "Speedlab " + version + " on lab-gpu cannot run this plan of Speedlab " +
           speedlab_version + ". " + cause + " Put the same version on both machines.";
  }

  Json hello = json_in_file(release_sample("hello.jsonl", "1.1.0"));
  TempFolder folder;
};

TEST_F(OtherServer, IsSentNoCodeAndNoLabIfItWouldReachOtherVerdicts) {
  folder.write("mine.cpp", "void solve(const int* values, long long n, long long* sum) {}\n");
  for (const char* subject : {"array-sum --code mine.cpp", "--lab saxpy"}) {
    const Outcome outcome = ask(std::string("run --size 8 ") + subject);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(
        contains(outcome.err,
                 refusal("1.1.0", "It does not offer this version's checks of code and labs.")));
    EXPECT_EQ(folder.read("request"), "");
  }
}

TEST_F(OtherServer, IsSentNoPlanWithABackEndThatItLacks) {
  EXPECT_TRUE(contains(ask("run matrix-add --size 8 --device 0").err,
                       refusal("1.1.0", "It does not offer the back end opencl.")));
  EXPECT_EQ(folder.read("request"), "");
}

TEST_F(OtherServer, IsSentNothingIfItListsNoAbilities) {
  hello.erase("abilities");
  hello["context"]["speedlab_version"] = "1.0.0";
  EXPECT_TRUE(contains(ask("run prime-count").err,
                       refusal("1.0.0", "It does not offer the workload prime-count.")));
  EXPECT_EQ(folder.read("request"), "");
}

TEST_F(OtherServer, GetsTheWholePlanAndIsNamedWithItsOwnRefusal) {
  const Outcome outcome =
      ask("run matrix-add --size 8 --level all --backend serial",
          R"({"speedlab_protocol":1,"type":"refusal","message":"It is Sunday."})"
          "\n");
  EXPECT_TRUE(contains(outcome.err, refusal("1.1.0", "It is Sunday.")));
  const Json request = Json::parse(folder.read("request"));
  EXPECT_EQ(request["plan"]["levels"], Json({"textbook", "pinned", "tuned"}));
  EXPECT_EQ(request["patience"], 30);
}

TEST_F(OtherServer, NeverPassesOffAnotherRunAsThePlans) {
  const Json other =
      run_cli("run prime-count --size 100 --backend serial --runs 1 --json -").json();
  const Json line{{"speedlab_protocol", 1}, {"type", "result"}, {"result", other["benchmarks"][0]}};
  const Outcome outcome =
      ask("run prime-count --size 100 --backend openmp --json -", line.dump() + "\n");
  EXPECT_TRUE(
      contains(outcome.err, "1.1.0 on lab-gpu ran prime-count/serial/textbook/size:100, which"));
  EXPECT_TRUE(outcome.json()["benchmarks"].empty());
}

/// What `serve` answers to a small plan with one more field.
std::string served_with(const char* field, const Json& value) {
  Json plan{{"workload", "prime-count"}, {"sizes", {100}}, {"backends", {"serial"}}, {"runs", 1}};
  plan[field] = value;
  const TempFolder folder;
  folder.write("plan", plan.dump() + "\n");
  const std::string all = run_cli("serve < '" + (folder.path() / "plan").string() + "'").out;
  return all.substr(all.find('\n'));
}

TEST(OtherClient, HasWhatThisServerDoesNotKnowRefusedAndNeverPassedOver) {
  EXPECT_TRUE(contains(served_with("voltage", 3), std::string("to Speedlab ") + speedlab_version));
  for (const auto& [field, value] :
       std::vector<std::pair<const char*, Json>>{{"workload", "weather"},
                                                 {"levels", {"textbook", "quantum"}},
                                                 {"options", {{"spokes", {"30"}}}}}) {
    const std::string answer = served_with(field, value);
    EXPECT_TRUE(contains(answer, R"("type":"refusal")"));
    EXPECT_FALSE(contains(answer, R"("type":"result")"));
  }
}

TEST(OtherClient, MayStillAskForACheck) {
  EXPECT_TRUE(contains(served_with("check", true), R"("answer":"25")"));
}

}  // namespace
}  // namespace speedlab::testing
