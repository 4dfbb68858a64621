// Reads which call and which thread a person has asked for. All errors are InputErrors.
#pragma once

#include <optional>
#include <string_view>

#include "compute/model/one_call.hpp"

namespace speedlab {

/// What stands for the smallest call that fails, and for the thread that wrote its first wrong
/// cell.
inline constexpr const char* wrong_choice = "wrong";

/// `size` is "5", "2x3" or "wrong". `thread` is "BLOCK:THREAD", as in "0,0:1,0", or "wrong".
OneCall parse_one_call(std::string_view size, const std::optional<std::string_view>& thread);

}  // namespace speedlab
