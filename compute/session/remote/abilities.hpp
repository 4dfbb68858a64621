// Teachers update the laptop and not the server, so the two ends may know different things.
#pragma once

#include <nlohmann/json.hpp>

#include <set>
#include <string>
#include <vector>

#include "compute/formats/json_field.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// All that one version can be asked for, spelled as docs/remote-protocol.md says: "plan.trace",
/// "prime-count", "prime-count/tuned/cuda", "prime-count:schedule", "prime-count:schedule=guided".
using Abilities = std::set<std::string>;

Abilities own_abilities(const Catalog& catalog, bool allows_code = false);

/// Those that a `hello` lists. Version 1.0.0 lists none, and gets the ones that it is known to
/// have.
Abilities abilities_in(const JsonField& hello);

struct FittedPlan {
  /// Without the settings and fields that the far end does not know and that change nothing.
  nlohmann::ordered_json json;
  /// What else the far end does not know, in words. Unless this is empty, the plan must not be
  /// sent.
  std::vector<std::string> lacking;
};

FittedPlan fit_plan(const Workload& workload, const Plan& plan, const Abilities& far);

}  // namespace speedlab
