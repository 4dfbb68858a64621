#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compute/backends/workload_code.hpp"
#include "compute/marking/likeness.hpp"
#include "compute/model/code_file.hpp"
#include "compute/model/lab.hpp"

namespace speedlab {

/// The solutions that students may have been given, and which are therefore nobody's own work.
class HandedOut {
 public:
  HandedOut() = default;

  /// A built-in workload's starters.
  explicit HandedOut(const WorkloadCode& workload);

  /// A lab's reference and starters, and the solutions among its `files`. A lab without files is an
  /// example, which has its solutions built in.
  HandedOut(const Lab& lab, const std::vector<std::filesystem::path>& files);

  /// "the lab's reference", if this is the text of that. Spaces and line ends make no difference.
  [[nodiscard]] std::optional<std::string> origin_of(const std::string& source) const;

  /// `solve`, or what the lab has in its place.
  [[nodiscard]] const std::string& function() const { return function_; }

  /// Those of all its code, and of a lab's task.
  [[nodiscard]] const CodePhrases& phrases() const { return phrases_; }

 private:
  void add(std::string_view source, const std::string& origin);

  std::string function_ = "solve";
  std::map<std::string, std::string> origins_;  ///< By the text without its spaces.
  CodePhrases phrases_;
};

/// The code in a lab's folder and in its solutions/, and lab.json. None without such a folder.
std::vector<std::filesystem::path> files_of_lab(const std::filesystem::path& folder);

}  // namespace speedlab
