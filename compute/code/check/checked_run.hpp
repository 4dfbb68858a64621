#pragma once

#include "compute/code/cases.hpp"
#include "compute/code/check/checker.hpp"

// What the checkers share: a run of a file's cases, or of a whole program, under one of them.

namespace speedlab {

/// How far the emulator got with the size that was asked for.
enum class FullSize { not_reached, left_out, begun, done };

struct CheckedRun {
  std::optional<CaseFailure> wrong{};  ///< The first wrong answer.
  std::optional<CaseFailure> end{};    ///< What ended the worker.
  std::string last_words{};
  Printed prints{};      ///< As they came, with what a sanitizer has written among them.
  std::string output{};  ///< The same, in one piece.
  std::optional<ShownCall> right{};  ///< The only call, where one was chosen.
  Index largest_size = 0;
  Index counted_size = 0;
  FullSize full_size = FullSize::not_reached;
  bool lacked_memory = false;     ///< Only a whole program may.
  bool may_hide_threads = false;  ///< It started none at the sizes that there was time for.

  /// Whether every case ran, or the whole program returned.
  [[nodiscard]] bool is_whole(bool is_program) const;

  /// The label of the first call that failed, or nothing.
  [[nodiscard]] std::string failing_label() const;
};

/// A file as one checker's compiler has built it.
struct CheckTarget {
  const CodeFile& file;
  const Program& program;
  const CheckScope& scope;
  const CodeTools& tools;

  [[nodiscard]] WorkerSetting worker_setting() const;

  /// Throws Unavailable for code that waits for the keyboard.
  [[nodiscard]] CheckedRun run(const WorkerSetting& setting) const;

  /// Adds what the checker's own findings have not explained: a wrong answer, a crash, an end at
  /// the time limit. `output_line` is one at which the code writes its answer, or 0.
  void add_outcome(const CheckedRun& run, int output_line, Inspection& inspection) const;

  /// Makes warnings of the findings so far, if the lab asks for that.
  void soften(Inspection& inspection) const;
};

/// Of the function's first call or definition, or 0.
int line_of_function(const CodeFile& file, std::string_view name);
/// The same for `solve`, or for what a lab has in its place.
int line_of_solution(const CodeFile& file, const CodeTools& tools);

/// A wrong answer or a crash. `line` serves if the failure has none.
Finding finding_of(const CaseFailure& failure, int line);

/// What the emulator, or Oclgrind, needs to run this target.
WorkerSetting emulator_setting(const CheckTarget& target);
WorkerSetting oclgrind_setting(const CheckTarget& target);

// The checkers. They throw Unavailable where they cannot run.

Inspection emulate(const CheckTarget& target);
Inspection run_under_oclgrind(const CheckTarget& target);
Inspection sanitize(const CheckTarget& target);
Inspection look_for_races(const CheckTarget& target);
Inspection watch_messages(const CheckTarget& target);

}  // namespace speedlab
