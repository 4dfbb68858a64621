#pragma once

#include <array>
#include <string>
#include <vector>

#include "compute/model/check.hpp"
#include "compute/model/plan.hpp"
#include "compute/model/view.hpp"

namespace speedlab {

/// A range in which one of the results' figures must lie for a lesson's words to be true.
struct Expectation {
  std::string says;    ///< Completes "The lesson expects".
  std::string figure;  ///< As docs/lesson-format.md spells one.
  std::optional<double> at_least{};
  std::optional<double> at_most{};

  friend bool operator==(const Expectation&, const Expectation&) = default;
};

/// The ideas that Speedlab can draw.
enum class Diagram { rows, race, reduction, wait, banks, tiles, bins, tree, scans, halo };

/// The spellings in files.
inline constexpr std::array diagram_ids{"rows",  "race", "reduction", "wait",  "banks",
                                        "tiles", "bins", "tree",      "scans", "halo"};

/// One bar of a lesson's own picture.
struct LessonBar {
  std::string label;
  std::string figure;  ///< A time or a kernel's time, as docs/lesson-format.md spells one.

  friend bool operator==(const LessonBar&, const LessonBar&) = default;
};

/// All of a lesson but its plan. A report keeps the one that it was run for.
struct LessonText {
  std::string title;
  std::string question;
  std::string explanation;
  View view = View::times;
  std::string answer{};  ///< The headline, where the results are as expected.
  std::vector<Expectation> expectations{};
  std::optional<Collision> collision{};  ///< What the checker finds in the lesson's race.
  /// With either of these, the lesson's view opens on a picture of its own.
  std::optional<Diagram> diagram{};
  std::vector<LessonBar> bars{};

  friend bool operator==(const LessonText&, const LessonText&) = default;
};

struct Lesson {
  std::string name;  ///< As --lesson takes it; empty for a lesson from a user's file.
  LessonText text;
  Plan plan;
  std::vector<std::string> warnings{};  ///< What its file holds that may not be meant so.
  std::string file{};                   ///< That it was read from, if any.
  int week = 0;                         ///< Of the course, for a built-in lesson.
};

}  // namespace speedlab
