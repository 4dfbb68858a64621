// The files that are compiled: the user's, unchanged, inside one of ours that calls it.
#pragma once

#include <map>
#include <string>

#include <vector>
#include "compute/model/code_file.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

/// Where the user's files lie in the build's folder.
inline constexpr std::string_view staged_folder = "own/";

/// The user's file has this name there, less its ending, since nvcc takes only plain ones.
inline constexpr std::string_view staged_stem = "_code";

struct CallSource {
  std::string caller;                        ///< The one that includes the user's file.
  std::vector<std::string> others;           ///< To be compiled apart, and linked with it.
  std::map<std::string, std::string> files;  ///< All of them, by path.
  bool is_whole_program = false;
};

/// With `fills`, the file has a `fill` to be called too. Without a workload, only its `main` is.
CallSource call_source(const Workload* workload, const CodeFile& file, bool fills);

}  // namespace speedlab
