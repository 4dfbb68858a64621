#pragma once

#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {

/// Marks the folder class/. A busy machine withholds times, so these tests look at statuses alone.
class CliMarking : public WithCode {
 protected:
  static constexpr const char* mark =
      "mark matrix-add class --size 40 --runs 2 --time-limit 2 --threads 2 --no-sandbox ";

  /// The student's line of the gradebook.
  [[nodiscard]] std::string row_of(const std::string& student) const {
    std::istringstream lines(folder.read("class-marks/gradebook.csv"));
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(student + ",")) return line;
    }
    return "(none)";
  }

  [[nodiscard]] bool marks_hold(const std::string& name) const {
    return std::filesystem::exists(folder.path() / "class-marks" / name);
  }
};

}  // namespace speedlab::testing
