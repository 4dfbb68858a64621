#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compute/base/time.hpp"
#include "compute/model/backend.hpp"
#include "compute/model/result.hpp"
#include "compute/model/score.hpp"

namespace speedlab {

/// One student's row of the gradebook.
struct Mark {
  std::string student;
  std::string file{};  ///< The one that decided the status. Empty where there was none to run.
  std::optional<Backend> backend{};
  Status status = Status::pending;
  std::string reason{};
  std::set<Check> unchecked{};  ///< For any of the files that count.
  /// For `passed` alone, like the speed-up and the rank, and not if the time was spoiled.
  std::optional<Measurement> measurement{};
  std::optional<double> speedup{};
  bool speedup_is_lower_bound = false;
  int rank = 0;
  std::size_t code_digest = 0;  ///< Equal for the same code.
  std::string id{};             ///< The number that Moodle or Canvas put in the file's name.
  bool is_late = false;         ///< As Canvas says.
  std::string page{};  ///< The file name of the student's feedback, once the mark is final.
  Score score{};       ///< As the marking worked it out.
  std::optional<double> teachers_points{};  ///< In place of the score's.
  std::string comment{};                    ///< The teacher's, for the student.
  std::vector<std::string> alike{};         ///< The students whose work is the same but for names.
  std::string work{};          ///< A digest of all the files that were marked. Empty without any.
  std::string change_doubt{};  ///< Why the teacher's points or comment may no longer fit.

  /// Nothing for work that could not be marked.
  [[nodiscard]] std::optional<double> points() const {
    return teachers_points || !is_final() ? teachers_points : score.earned;
  }
  /// The same, and nothing either while some of the points are in doubt.
  [[nodiscard]] std::optional<double> grade() const {
    return teachers_points || score.doubt.empty() ? points() : std::nullopt;
  }

  /// Whether it says something about the student, and not that the marking has more to do.
  [[nodiscard]] bool is_final() const {
    return status != Status::pending && status != Status::unavailable;
  }
  [[nodiscard]] Duration time() const { return measurement.value().time.median; }
};

/// A class's marks, in the order of the names.
struct Gradebook {
  std::string title;     ///< The problem and its size.
  std::string setting;   ///< The hardware, threads and block.
  std::string baseline;  ///< What the speed-ups are against, with its time.
  std::vector<Mark> marks{};
  double most_points = 1;
};

}  // namespace speedlab
