// A whole program runs among copies of the user's files, so that it can change none of them. The
// copies lie as the originals do, which keeps a path such as ../data/points.txt true.
#pragma once

#include "compute/model/code_file.hpp"
#include "compute/model/invocation.hpp"

namespace speedlab {

struct WorkingFolder {
  std::filesystem::path start;  ///< Where the program starts, from the scratch folder.
  /// As they were typed, but a path that would lead out of the scratch folder leads to its copy.
  std::vector<std::string> arguments;
  std::filesystem::path input;  ///< The copy of its standard input, if it has any.
};

/// Copies into `scratch` what the arguments and the code's strings name, and the files in and below
/// the program's own folder. Throws Unavailable.
WorkingFolder lay_out_working_folder(const CodeFile& code, const Invocation& invocation,
                                     const std::filesystem::path& scratch);

/// Whether the program can read the file that an argument, or a string in its code, names.
bool finds_argument(const Invocation& invocation, const std::string& argument);
bool finds_string(const Invocation& invocation, const std::string& text);

}  // namespace speedlab
