#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compute/base/time.hpp"
#include "compute/model/lab.hpp"

namespace speedlab {

/// What one file did in one of a lab's cases. Of a hidden case it tells only the points and the
/// end.
struct CaseOutcome {
  enum class End {
    right,
    wrong,
    crashed,
    stopped,    ///< At the time limit.
    not_run,    ///< The file does not compile.
    undecided,  ///< This machine could not run it.
    withheld,   ///< Its answer is right, but it needs a pass that the file did not get.
  };

  /// The median and the quartiles of one call.
  struct Time {
    Duration median{};
    Duration lower{};
    Duration upper{};
  };

  std::string name;  ///< "Hidden case 2" for a hidden one.
  bool is_hidden = false;
  double points = 0;  ///< That a right answer earns.
  std::vector<SpeedStep> speed{};
  End end = End::not_run;
  std::string reason{};
  std::optional<Time> time{};  ///< In a case with steps of speed, for a file that has passed.
  bool needs_pass = false;     ///< As in LabCase. The verdict settles it, so it is not stored.
};

inline constexpr std::array case_end_ids{"right",   "wrong",     "crashed", "stopped",
                                         "not run", "undecided", "withheld"};

constexpr const char* id_of(CaseOutcome::End end) {
  return case_end_ids.at(static_cast<std::size_t>(end));
}

}  // namespace speedlab
