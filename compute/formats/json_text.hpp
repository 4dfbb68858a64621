// From JSON text, which may hold comments, to a tree. All errors are InputErrors.
#pragma once

#include <nlohmann/json.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace speedlab {

/// A syntax error comes with its cause, line and column. Refuses text whose nesting or number of
/// values would exhaust the stack or the memory.
nlohmann::json parse_json(std::string_view text);

/// What the text says and its tree no longer does.
struct JsonSpelling {
  std::vector<std::string> repeated_keys;       ///< As "plan.sizes".
  std::map<std::string, std::string> decimals;  ///< Each as it was written, by its JSON pointer.
};

/// Looks four levels deep into text that parse_json() accepts.
JsonSpelling spelling_of(std::string_view text);

}  // namespace speedlab
