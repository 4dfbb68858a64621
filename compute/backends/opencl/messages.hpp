// What Speedlab and speedlab-opencl tell each other. A message is its length in eight bytes, and
// then CBOR. The bytes of arrays follow it as they are.
#pragma once

#include <nlohmann/json.hpp>

#include "compute/backends/opencl/steps.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

enum class ClOrder {
  list_devices,
  prepare,  ///< It has `steps`. After the answer come all arrays that are `in` or `inout`.
  reset,
  run,    ///< It has `batch` and `is_logged`. `progress` may come before the answer.
  fetch,  ///< It has `array`, which follows the answer.
  release
};

enum class ClAnswer {
  done,
  progress,
  error,
  group_too_large  ///< The kernel needs more registers or local memory than such a group can have.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpenClDevice, name, driver, is_gpu, shares_memory, compute_units,
                                   largest_group, local_memory, memory, largest_buffer, cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClArray, bytes, role, is_pinned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClCopy, direction, array, buffer, rows, pitch, is_awaited)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClArgument, buffer, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClLaunch, kernel, items, group, arguments, may_be_cut)

inline void to_json(nlohmann::json& json, const ClLoop& loop) {
  json = {{"times", loop.times}, {"steps", nlohmann::json::array()}};
  for (const ClStep& step : loop.steps)
    std::visit([&](const auto& one) { json["steps"].push_back(one); }, step);
}

inline void from_json(const nlohmann::json& json, ClLoop& loop) {
  loop.times = json.at("times");
  for (const nlohmann::json& step : json.at("steps")) {
    loop.steps.push_back(step.contains("kernel") ? ClStep(step.get<ClLaunch>())
                                                 : ClStep(step.get<ClCopy>()));
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClSteps, device, source, options, arrays, buffers, loops)

inline void to_json(nlohmann::json& json, const ClTiming& timing) {
  json = {{"wall", timing.wall.count()},
          {"unawaited", timing.unawaited.count()},
          {"spans", nlohmann::json::array()}};
  for (const Span& span : timing.spans)
    json["spans"].push_back({span.lane, span.work, span.begin.count(), span.end.count()});
}

inline void from_json(const nlohmann::json& json, ClTiming& timing) {
  const auto time = [](const nlohmann::json& count) { return Duration(count.get<double>()); };
  timing.wall = time(json.at("wall"));
  timing.unawaited = time(json.at("unawaited"));
  for (const nlohmann::json& span : json.at("spans"))
    timing.spans.push_back({span.at(0), span.at(1), time(span.at(2)), time(span.at(3))});
}

}  // namespace speedlab
