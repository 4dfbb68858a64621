// An inspection as the cache of compiled code keeps it. Only the Speedlab that wrote it reads it.

#include <nlohmann/json.hpp>

#include "compute/formats/check_json.hpp"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& text, const std::optional<T>& value) {
    text = value ? json(*value) : json();
  }

  static void from_json(const json& text, std::optional<T>& value) {
    value = text.is_null() ? std::nullopt : std::optional(text.get<T>());
  }
};

namespace speedlab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarpAccess, array, is_shared, writes, width, block, first_thread,
                                   offsets, block_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Collision::Party, thread, act, line, lane)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Collision, cell, first, second, warp)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Finding, kind, header, line, other_line, message, collision,
                                   severity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineCost, header, line, mean, least, worst, example)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Unchecked, checks, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Coverage, launches, blocks, watched_blocks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Printed::Part, call, text, has_failed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Printed, parts, calls_left_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grid::Cell, text, mark)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grid, name, content, rows, columns, first_row, first_column,
                                   cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ShownCall, label, choice, is_right, grids, tally)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inspection, largest_size, counted_size, checks, unchecked,
                                   remarks, findings, costs, output, coverage, call)

std::string inspection_text(const Inspection& complete) {
  return nlohmann::json(complete).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<Inspection> parse_inspection(const std::string& text) {
  try {
    return nlohmann::json::parse(text).get<Inspection>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace speedlab
