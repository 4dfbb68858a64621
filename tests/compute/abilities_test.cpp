#include "compute/session/remote/abilities.hpp"

#include <gtest/gtest.h>

#include "compute/formats/plan_text.hpp"
#include "compute/formats/typed_text.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::testing {
namespace {

/// A plan of a made-up later version, for a far end of this one.
class LaterPlan : public ::testing::Test {
 protected:
  LaterPlan() {
    later.variants.push_back({"race", Backend::serial});
    later.options.push_back({"from", "From", "", "0", {}});
    plan.workload = later.id;
    plan.options = {{"schedule", {"guided"}}};
    plan.blocks = {Block{}};
    plan.backends = {Backend::serial, Backend::openmp};
    plan.levels = {"textbook"};
  }

  [[nodiscard]] std::string lacking() const {
    return first_lacking(later, plan, far).value_or("nothing");
  }

  Workload later = find_workload("prime-count");
  Plan plan;
  Abilities far = own_abilities(catalog());
};

TEST_F(LaterPlan, LacksNothingWhileItUsesNothingNew) { EXPECT_EQ(lacking(), "nothing"); }

TEST_F(LaterPlan, NamesANewWorkload) {
  later.id = plan.workload = "weather";
  EXPECT_EQ(lacking(), "the workload weather");
}

TEST_F(LaterPlan, NamesAnOldLevelOnANewBackEnd) {
  plan.levels = {"race"};
  EXPECT_EQ(lacking(), "the level race on serial");
}

TEST_F(LaterPlan, NamesANewSettingAndANewValue) {
  plan.options["from"] = {"0"};
  EXPECT_EQ(lacking(), "the setting from");
  plan.options["schedule"] = {"static", "auto"};
  EXPECT_EQ(lacking(), "the setting schedule=auto");
}

TEST_F(LaterPlan, NamesANewField) {
  far.erase("plan.trace");
  EXPECT_EQ(lacking(), "the plan field trace");
}

TEST_F(LaterPlan, NeedsLeaveToSendCode) {
  plan.code = {{"mine.cpp", Backend::threads}};
  EXPECT_EQ(lacking(), "code or labs unless it is started as serve --allow-code");
  far = own_abilities(catalog(), true);
  EXPECT_EQ(lacking(), "nothing");
}

TEST(OwnAbilities, CoverEveryOwnPlan) {
  for (const Workload& workload : catalog()) {
    PlanText text;
    text.workload = workload.id;
    Plan plan = parse_plan(text, {});
    plan.levels = ids_of(workload.levels);
    plan.image = Picture{.title = "dot", .columns = 1, .pixels = {7}};
    for (const OptionSpec& option : workload.options) {
      if (!option.choices.empty()) plan.options[option.id] = option.choices;
    }
    EXPECT_EQ(first_lacking(workload, plan, own_abilities(catalog())), std::nullopt);
  }
}

}  // namespace
}  // namespace speedlab::testing
