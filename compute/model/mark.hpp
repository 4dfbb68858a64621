#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/base/time.hpp"
#include "compute/model/backend.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

/// One student's row of the gradebook: the fastest file that passed, or else one that was
/// checked, or else the first.
struct Mark {
  std::string student;
  std::string file{};  ///< Empty where there was none to run.
  std::optional<Backend> backend{};
  Status status = Status::pending;
  std::string reason{};
  std::optional<Duration> time{};  ///< For `passed` alone, like the rest.
  std::optional<double> speedup{};
  bool speedup_is_lower_bound = false;
  std::optional<double> spread{};
  int rank = 0;          ///< Times that read the same share one.
  std::string id{};      ///< The number that Moodle or Canvas put in the file's name.
  bool is_late = false;  ///< As Canvas says.
  std::string page{};    ///< The file name of the student's feedback.
};

/// A class's marks, in the order of the names.
struct Gradebook {
  std::string title;     ///< The problem and its size.
  std::string setting;   ///< The hardware, threads and block.
  std::string baseline;  ///< What the speed-ups are against, with its time.
  std::vector<Mark> marks{};
};

}  // namespace speedlab
