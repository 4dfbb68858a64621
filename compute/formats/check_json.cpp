#include "compute/formats/check_json.hpp"

#include <map>

#include "compute/formats/call_json.hpp"
#include "compute/formats/case_json.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/model/block.hpp"

namespace speedlab {
namespace {

constexpr int check_format = 1;

nlohmann::ordered_json party_json(const Collision::Party& party) {
  return {{"thread", party.thread}, {"act", party.act}, {"line", party.line}, {"lane", party.lane}};
}

Collision::Party party_from_json(const JsonField& json, int least_lane) {
  return {json["thread"].text(80), json["act"].text(20), json["line"].integer(0, 10'000'000),
          json["lane"].integer(least_lane, Block::warp - 1)};
}

}  // namespace

nlohmann::ordered_json collision_json(const Collision& collision) {
  const WarpAccess& warp = collision.warp;
  nlohmann::ordered_json json{{"cell", collision.cell},
                              {"first", party_json(collision.first)},
                              {"second", party_json(collision.second)},
                              {"array", warp.array},
                              {"shared", warp.is_shared},
                              {"writes", warp.writes},
                              {"width", warp.width},
                              {"block", warp.block},
                              {"first_thread", warp.first_thread}};
  if (!warp.block_size.empty()) json["block_size"] = warp.block_size;
  for (const std::optional<Index>& offset : warp.offsets)
    json["offsets"].push_back(offset ? nlohmann::ordered_json(*offset) : nullptr);
  return json;
}

Collision collision_from_json(const JsonField& json) {
  constexpr Index farthest = Index{1} << 40;
  Collision collision{json["cell"].text(80),
                      party_from_json(json["first"], -1),
                      party_from_json(json["second"], 0),
                      {json["array"].text(80),
                       json["shared"].flag(),
                       json["writes"].flag(),
                       json["width"].integer(1, 16),
                       json["block"].text(40),
                       json["first_thread"].integer(0, Block::most_threads),
                       {}}};
  json["block_size"].each(3, [&](const JsonField& side) {
    collision.warp.block_size.push_back(side.integer(1, Block::most_threads));
  });
  std::vector<std::optional<Index>>& lanes = collision.warp.offsets;
  const JsonField offsets = json["offsets"];
  offsets.each(Block::warp, [&](const JsonField& offset) {
    lanes.push_back(offset ? std::optional(offset.integer(-farthest, farthest)) : std::nullopt);
  });
  if (std::ssize(lanes) != Block::warp || !lanes[collision.second.lane])
    offsets.refuse("must have 32 entries, and a number for the second thread's lane");
  return collision;
}

std::string to_json(const CheckReport& report) {
  constexpr std::array ends{"complete", "stopped", "stopped", "not_compiled", "refused"};
  nlohmann::ordered_json json{{"speedlab_check", check_format},
                              {"file", report.file},
                              {"status", id_of(report.status)},
                              {"end", ends.at(static_cast<std::size_t>(report.end))},
                              {"reason", report.reason},
                              {"checks", report.checks},
                              {"unchecked", nlohmann::ordered_json::array()},
                              {"findings", nlohmann::ordered_json::array()},
                              {"lines", nlohmann::ordered_json::array()}};
  if (const Coverage& seen = report.coverage; seen.launches > 0) {
    json["watched"] = {
        {"launches", seen.launches}, {"blocks", seen.watched_blocks}, {"of", seen.blocks}};
  }
  for (const Unchecked& left : report.unchecked) {
    for (const Check check : left.checks) json["unchecked"].push_back(id_of(check));
  }
  for (const Finding& finding : report.findings) {
    nlohmann::ordered_json one{{"kind", id_of(finding.kind)},
                               {"severity", finding.is_fault() ? "fault" : "warning"},
                               {"file", report.file_of(finding.header)},
                               {"line", finding.line},
                               {"other_line", finding.other_line},
                               {"message", finding.message}};
    if (finding.collision) one["collision"] = collision_json(*finding.collision);
    json["findings"].push_back(one);
  }
  std::map<std::pair<std::string, int>, std::pair<double, double>> lines;
  for (const LineCost& cost : report.costs) {
    auto& [sectors, ways] = lines[{report.file_of(cost.header), cost.line}];
    (cost.example.is_shared ? ways : sectors) = cost.mean;
  }
  for (const auto& [place, means] : lines) {
    json["lines"].push_back({{"file", place.first},
                             {"line", place.second},
                             {"sectors", means.first},
                             {"bank_ways", means.second}});
  }
  if (report.call) json[report.is_of_one_call ? "call" : "failing_call"] = call_json(*report.call);
  if (report.followed) json["thread"] = followed_json(*report.followed, report);
  add_cases_json(report.cases, json);
  add_prints_json(report.output, json);
  return json.dump(1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace speedlab
