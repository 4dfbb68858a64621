#pragma once

#include "compute/marking/handed_out.hpp"
#include "compute/marking/submissions.hpp"

namespace speedlab {

/// What is marked of a submission.
struct OwnWork {
  std::vector<CodeFile> files;  ///< At least one.
  std::string remark{};         ///< Sentences on what was left aside.
};

/// There is nothing to run, but what was refused may hold the code. That gets no grade, not a zero.
class WorkLeftOut : public InputError {
 public:
  static constexpr const char* doubt = "What was left out may hold the code.";

  using InputError::InputError;
};

/// The student's own solutions or, failing those, the first source file, whose compiler will say
/// what it lacks. Nothing comes from outside the submission. Throws InputError, with the reason for
/// the student's row, if there is nothing to run.
OwnWork own_work_in(const Submission& submission, const HandedOut& handed_out);

}  // namespace speedlab
