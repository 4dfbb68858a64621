// Flags and files spell the matrices' small numbers "course", which tells a reader nothing.
#pragma once

#include <string>

namespace speedlab {

/// One of an option's values, or a list of them, as people read it.
std::string option_values_in_words(const std::string& option, std::string values);

/// The same, back in the spelling of flags and files.
std::string option_values_as_ids(const std::string& option, std::string words);

}  // namespace speedlab
