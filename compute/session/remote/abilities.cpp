#include "compute/session/remote/abilities.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/formats/report_fields.hpp"

namespace speedlab {
namespace {

/// A released program cannot change, so neither may this list.
Abilities abilities_of_first_release() {
  Abilities all{"plan.workload",
                "plan.options",
                "plan.sizes",
                "plan.threads",
                "plan.blocks",
                "plan.backends",
                "plan.levels",
                "plan.runs",
                "plan.time_limit",
                "plan.gpu",
                "plan.trace",
                "square-search:target",
                "square-search/overflow/serial",
                "square-search/overflow/openmp",
                "square-search/overflow/cuda",
                "prime-count:schedule",
                "prime-count:schedule=static",
                "prime-count:schedule=dynamic",
                "prime-count:schedule=guided",
                "prime-count/race/openmp",
                "prime-count/race/cuda",
                "prime-count/float-sqrt/cuda",
                "prime-count/no-sync/cuda",
                "matrix-multiply/tiled/cuda"};
  for (const char* workload : {"square-search", "prime-count", "matrix-add", "matrix-multiply"}) {
    all.insert(workload);
    for (const char* backend : {"serial", "openmp", "cuda"}) {
      all.insert(fmt::format("{}/textbook/{}", workload, backend));
      all.insert(fmt::format("{}/tuned/{}", workload, backend));
    }
  }
  for (const std::string workload : {"matrix-add", "matrix-multiply"}) {
    all.insert({workload + ":data", workload + ":data=course", workload + ":data=random"});
  }
  return all;
}

std::string variant_ability(const Workload& workload, const Variant& variant) {
  return fmt::format("{}/{}/{}", workload.id, variant.level, id_of(variant.backend));
}

std::string option_ability(const Workload& workload, const OptionSpec& option) {
  return workload.id + ":" + option.id;
}

bool plan_includes(const Plan& plan, const std::string& level, Backend backend) {
  return std::ranges::count(plan.levels, level) > 0 && plan.uses(backend);
}

void fit_option(const Workload& workload, const OptionSpec& option, const Plan& plan,
                const Abilities& far, FittedPlan& fitted) {
  const auto chosen = plan.options.find(option.id);
  if (chosen == plan.options.end()) return;
  const std::string ability = option_ability(workload, option);
  std::vector<std::string> lacking;
  for (const std::string& value : chosen->second) {
    // A version without the setting does what its initial value does.
    const bool known =
        far.contains(ability)
            ? option.choices.empty() || far.contains(fmt::format("{}={}", ability, value))
            : value == option.initial;
    if (!known) lacking.push_back(fmt::format("the setting {}={}", option.id, value));
  }
  if (!far.contains(ability) || !lacking.empty()) fitted.json["options"].erase(option.id);
  if (!option.owner || plan_includes(plan, option.owner->first, option.owner->second)) {
    fitted.lacking.insert(fitted.lacking.end(), lacking.begin(), lacking.end());
  }
}

void fit_fields(const Abilities& far, FittedPlan& fitted) {
  const nlohmann::ordered_json fields = fitted.json;
  nlohmann::ordered_json unset = plan_json({});
  for (const auto& [key, value] : fields.items()) {
    if (far.contains("plan." + key)) continue;
    if (value != unset[key]) fitted.lacking.push_back("the plan field " + key);
    fitted.json.erase(key);
  }
}

}  // namespace

Abilities own_abilities(const Catalog& catalog, bool allows_code) {
  Abilities all;
  if (allows_code) all = {"plan.code", "plan.lab", "plan.check"};
  // A field that plan_json() writes only when it is set must be set here.
  Plan plan;
  plan.blocks = {Block{}};
  plan.backends = {Backend::serial};
  plan.image = Picture{.title = "", .columns = 1, .pixels = {0}};
  const nlohmann::ordered_json fields = plan_json(plan);
  for (const auto& field : fields.items()) all.insert("plan." + field.key());

  for (const Workload& workload : catalog) {
    all.insert(workload.id);
    for (const Variant& variant : workload.variants) all.insert(variant_ability(workload, variant));
    for (const OptionSpec& option : workload.options) {
      const std::string ability = option_ability(workload, option);
      all.insert(ability);
      for (const std::string& value : option.choices) {
        all.insert(fmt::format("{}={}", ability, value));
      }
    }
  }
  return all;
}

Abilities abilities_in(const JsonField& hello) {
  constexpr std::size_t most_abilities = 100'000;
  const JsonField listed = hello["abilities"];
  if (!listed) return abilities_of_first_release();
  Abilities all;
  listed.each(most_abilities, [&](const JsonField& ability) { all.insert(ability.text()); });
  return all;
}

FittedPlan fit_plan(const Workload& workload, const Plan& plan, const Abilities& far) {
  FittedPlan fitted{plan_json(plan), {}};
  // A class is still marked where there is no checker.
  if (!far.contains("plan.check")) fitted.json.erase("check");
  if (plan.lab) return fitted;  // It brings its own workload.
  if (!far.contains(workload.id)) {
    fitted.lacking.push_back("the workload " + workload.id);
    return fitted;
  }
  std::vector<std::string> levels_that_run;
  for (const std::string& level : plan.levels) {
    for (const Backend backend : plan.backends) {
      const Variant* variant = workload.find_variant(level, backend);
      if (variant == nullptr) continue;
      if (std::ranges::count(levels_that_run, level) == 0) levels_that_run.push_back(level);
      if (level != code_level && !far.contains(variant_ability(workload, *variant))) {
        fitted.lacking.push_back(fmt::format("the level {} on {}", level, id_of(backend)));
      }
    }
  }
  fitted.json["levels"] = levels_that_run;
  for (const OptionSpec& option : workload.options) fit_option(workload, option, plan, far, fitted);
  fit_fields(far, fitted);
  return fitted;
}

}  // namespace speedlab
