// What a whole program says of itself, in the English that such programs usually print.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace speedlab {

/// The first line that says that its own test failed. "0 errors" and "failed: 0" do not.
std::optional<std::string> line_of_failure(std::string_view output);

/// Whether one of its last few lines says that its own test passed.
bool ends_with_success(std::string_view output);

/// One of its last few lines that says that a file could not be opened.
std::optional<std::string> line_of_missing_file(std::string_view output);

/// A line in which an MPI program asks for another number of ranks.
std::optional<std::string> line_of_wanted_ranks(std::string_view output);

/// Whether it tells how it must be called.
bool tells_usage(std::string_view output);

}  // namespace speedlab
