#include "compute/formats/case_json.hpp"

#include <algorithm>

namespace speedlab {

void add_cases_json(const std::vector<CaseOutcome>& cases, nlohmann::ordered_json& json) {
  for (const CaseOutcome& one : cases) {
    nlohmann::ordered_json own{{"name", one.name}, {"end", id_of(one.end)}, {"points", one.points}};
    if (one.is_hidden) own["hidden"] = true;
    if (!one.reason.empty()) own["reason"] = one.reason;
    for (const SpeedStep& step : one.speed)
      own["speed"].push_back({{"speedup", step.speedup}, {"points", step.points}});
    if (one.time)
      own["quartiles"] = {one.time->lower.count(), one.time->median.count(),
                          one.time->upper.count()};
    json["cases"].push_back(own);
  }
}

std::vector<CaseOutcome> cases_from_json(const JsonField& json) {
  std::vector<CaseOutcome> cases;
  json["cases"].each(100, [&](const JsonField& own) {
    CaseOutcome& one = cases.emplace_back(CaseOutcome{own["name"].text()});
    const auto* end = std::ranges::find(case_end_ids, own["end"].text());
    if (end == case_end_ids.end()) own["end"].refuse("is none that this version knows");
    one.end = static_cast<CaseOutcome::End>(end - case_end_ids.begin());
    one.points = own["points"].number(0, 1e6);
    one.is_hidden = own["hidden"] && own["hidden"].flag();
    own["reason"].read(one.reason, 2000);
    own["speed"].each(20, [&](const JsonField& step) {
      one.speed.push_back({step["speedup"].number(0, 1e9), step["points"].number(0, 1e6)});
    });
    if (const JsonField quartiles = own["quartiles"]) {
      const auto time = [&](std::size_t index) {
        return Duration(quartiles.item(index).number(1e-6, 1e18));
      };
      one.time = {time(1), time(0), time(2)};
    }
  });
  return cases;
}

}  // namespace speedlab
