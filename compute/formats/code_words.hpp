// Reading C and C++ without a compiler. "Bare" code is what without_comments() gives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

/// What stands in the brackets after each use of the name.
std::vector<std::string_view> brackets_after(std::string_view code, std::string_view name);

/// What follows each `#word`, without the spaces before it.
std::vector<std::string> directives_in(const std::string& bare_code, std::string_view word);

enum class Directives { kept, skipped };

/// The names, numbers and signs, without the literals. A sign is one character, or `::`.
std::vector<std::string_view> words_of(std::string_view bare_code, Directives directives);

/// Whether a word is a name or a number, and not a sign.
bool is_name(std::string_view word);

}  // namespace speedlab
