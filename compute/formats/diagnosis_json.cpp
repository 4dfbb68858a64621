#include "compute/formats/diagnosis_json.hpp"

#include <nlohmann/json.hpp>

namespace speedlab {

std::string to_json(const Diagnosis& diagnosis) {
  using Json = nlohmann::ordered_json;
  constexpr int explain_format = 1;
  Json json{{"speedlab_explain", explain_format},
            {"file", diagnosis.file},
            {"status", id_of(diagnosis.status)},
            {"verdict", diagnosis.verdict},
            {"limit", diagnosis.limit},
            {"causes", Json::array()},
            {"lines", Json::array()},
            {"loops", Json::array()},
            {"counts", Json::object()},
            {"remarks", diagnosis.remarks}};
  const auto placed = [&](const SourceLine& place, const Json& more) {
    Json entry{{"file", diagnosis.file_of(place)}, {"line", place.line}};
    entry.update(more);
    return entry;
  };
  for (const Bottleneck& cause : diagnosis.causes) {
    Json entry{{"kind", row_of(cause.kind).id}};
    entry.update(placed(cause.place, {{"message", cause.message()}}));
    if (!cause.flag.empty()) entry["flag"] = cause.flag;
    json["causes"].push_back(entry);
  }
  for (const LineProfile& line : diagnosis.lines) {
    Json entry = placed(line.place, {{"share", line.share}, {"waiting", line.waiting}});
    if (line.miss_rate) entry["simulated_miss_rate"] = *line.miss_rate;
    json["lines"].push_back(entry);
  }
  for (const HotLoop& loop : diagnosis.loops) {
    json["loops"].push_back(placed(
        loop.place,
        {{"share", loop.share}, {"vector_bits", loop.vector_bits}, {"reason", loop.reason}}));
  }
  if (!diagnosis.flag.empty()) json["flag"] = diagnosis.flag;
  for (const Tally& tally : diagnosis.tallies) json["counts"][tally.id] = tally.value;
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace speedlab
