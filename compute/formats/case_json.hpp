// The outcomes of a lab's cases, as reports and Check's JSON hold them.
#pragma once

#include "compute/formats/json_field.hpp"
#include "compute/model/case_outcome.hpp"

namespace speedlab {

/// Adds nothing if there are none.
void add_cases_json(const std::vector<CaseOutcome>& cases, nlohmann::ordered_json& json);

std::vector<CaseOutcome> cases_from_json(const JsonField& json);

}  // namespace speedlab
