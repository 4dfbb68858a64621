#pragma once

#include <map>

#include "compute/model/code_rules.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// What a student uploads.
struct HandIn {
  std::map<std::string, std::string> files;  ///< Their texts, by their paths.
  QStringList warnings;                      ///< Why it may earn less than the student expects.
  bool is_zip = false;
};

/// The subject with its headers, and an open file of its workload for each further back end that
/// the rules ask for. Throws InputError.
HandIn hand_in_of(const OpenFiles& files, const OpenFile& subject, const CodeRules& rules);

}  // namespace speedlab
