#pragma once

#include <array>
#include <string_view>

namespace speedlab {

/// The ways to look at a report, in the order of the window's tabs.
enum class View { times, scaling, timeline, table, data, code, roofline };

/// The spellings in flags and files.
inline constexpr std::array view_ids{"times", "scaling", "timeline", "table",
                                     "data",  "code",    "roofline"};

constexpr std::string_view id_of(View view) { return view_ids.at(static_cast<std::size_t>(view)); }

}  // namespace speedlab
