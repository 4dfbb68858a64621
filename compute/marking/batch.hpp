#pragma once

#include <vector>

#include "compute/model/result.hpp"

namespace speedlab {

/// Somebody's files, on their way through one run.
struct Turn {
  enum class Of {
    baseline,
    device_compiler,  ///< A kept file runs again, only to show whether that compiler has changed.
    student
  };

  Of of = Of::student;
  std::size_t student = 0;
  bool is_retake = false;  ///< Of some files of a report that is already saved.
  int runs = 1;            ///< In this marking, with this one.
  std::vector<CodeFile> files{};
  std::vector<Result> results{};
};

/// The turns of one run. It takes many, so that files compile and are checked side by side, and a
/// launcher's queue is seldom waited in.
class StudentBatch {
 public:
  [[nodiscard]] bool is_empty() const { return turns_.empty(); }

  /// Whether the largest submission might not fit.
  [[nodiscard]] bool is_full() const;

  void add(Turn turn);

  /// Each file has its turn's number as its `submission`.
  [[nodiscard]] const std::vector<CodeFile>& code() const { return code_; }

  /// Gives the result's turn, once all of that turn's files have their results.
  const Turn* take(Result result);

 private:
  std::vector<Turn> turns_;
  std::vector<CodeFile> code_;
  std::size_t bytes_ = 0;
};

}  // namespace speedlab
