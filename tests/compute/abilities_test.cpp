// Plans of a made-up later version, for a far end of version 1.0.0.
#include "compute/session/remote/abilities.hpp"

#include <gtest/gtest.h>

#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_fields.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::testing {
namespace {

using Lacking = std::vector<std::string>;

class LaterPlan : public ::testing::Test {
 protected:
  LaterPlan() {
    later.variants.push_back({"wheel", Backend::cuda});
    later.variants.push_back({"race", Backend::serial});
    later.options.push_back({"from", "From", "", "0", {}});
    later.options.push_back({"wheel", "Wheel", "", "30", {}, {{"wheel", Backend::cuda}}});
    plan.workload = later.id;
    plan.options = {{"schedule", {"guided"}}, {"from", {"0"}}, {"wheel", {"30"}}};
    plan.sizes = {100};
    plan.threads = {2};
    plan.blocks = {Block{}};
    plan.backends = {Backend::serial, Backend::openmp};
    plan.levels = {"textbook"};
  }

  [[nodiscard]] FittedPlan fitted() const { return fit_plan(later, plan, far); }

  Workload later = find_workload("prime-count");
  Plan plan;
  nlohmann::json first_hello = {{"type", "hello"}};
  Abilities far = abilities_in(JsonField(first_hello));
};

TEST_F(LaterPlan, LosesOnlyWhatChangesNothing) {
  plan.levels.emplace_back("wheel");  // It exists on no chosen back end.
  plan.options["wheel"] = {"210"};
  EXPECT_EQ(fitted().lacking, Lacking{});
  EXPECT_EQ(fitted().json["options"].dump(), R"({"schedule":["guided"]})");
  EXPECT_EQ(fitted().json["levels"].dump(), R"(["textbook"])");
}

TEST_F(LaterPlan, NamesANewWorkload) {
  later.id = plan.workload = "heat";
  EXPECT_EQ(fitted().lacking, Lacking{"the workload heat"});
}

TEST_F(LaterPlan, NamesANewLevelAndAnOldOneOnANewBackEnd) {
  plan.levels = {"race", "wheel"};
  plan.backends.push_back(Backend::cuda);
  plan.options["wheel"] = {"210"};
  EXPECT_EQ(fitted().lacking, (Lacking{"the level race on serial", "the level wheel on cuda",
                                       "the setting wheel=210"}));
}

TEST_F(LaterPlan, NamesANewSettingAndANewValue) {
  plan.options["schedule"] = {"static", "auto"};
  plan.options["from"] = {"0", "50"};
  EXPECT_EQ(fitted().lacking, (Lacking{"the setting schedule=auto", "the setting from=50"}));
}

TEST_F(LaterPlan, NamesANewFieldOnlyIfItIsUsed) {
  far.erase("plan.trace");
  EXPECT_EQ(fitted().lacking, Lacking{});
  EXPECT_FALSE(fitted().json.contains("trace"));
  plan.trace = true;
  EXPECT_EQ(fitted().lacking, Lacking{"the plan field trace"});
}

TEST_F(LaterPlan, CanStillBeAnyPlanOfTheFirstRelease) {
  const Abilities own = own_abilities(catalog());
  for (const std::string& ability : far) EXPECT_TRUE(own.contains(ability)) << ability;
}

TEST(OwnAbilities, HoldTheFieldsThatAreWrittenOnlyWhenSet) {
  PlanText text;
  text.workload = "blur";
  Plan plan = parse_plan(text, {});
  plan.image = Picture{.title = "dot", .columns = 1, .pixels = {7}};
  plan.checks = true;
  Abilities far = own_abilities(catalog(), true);
  EXPECT_EQ(fit_plan(find_workload("blur"), plan, far).json, plan_json(plan));

  far.erase("plan.check");
  const FittedPlan unchecked = fit_plan(find_workload("blur"), plan, far);
  EXPECT_EQ(unchecked.lacking, Lacking{});
  EXPECT_FALSE(unchecked.json.contains("check"));
}

TEST(OwnAbilities, LeaveEveryOwnPlanAsItIs) {
  for (const Workload& workload : catalog()) {
    PlanText text;
    text.workload = workload.id;
    Plan plan = parse_plan(text, {});
    plan.levels.clear();
    for (const Level& level : workload.levels) plan.levels.push_back(level.id);
    for (const OptionSpec& option : workload.options) {
      if (!option.choices.empty()) plan.options[option.id] = option.choices;
    }
    const FittedPlan fitted = fit_plan(workload, plan, own_abilities(catalog()));
    EXPECT_EQ(fitted.lacking, Lacking{});
    EXPECT_EQ(fitted.json, plan_json(plan));
  }
}

}  // namespace
}  // namespace speedlab::testing
