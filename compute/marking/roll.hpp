#pragma once

#include "compute/marking/marking.hpp"
#include "compute/marking/own_work.hpp"

namespace speedlab {

/// The students of a marking, their files and their marks so far.
class Roll {
 public:
  /// Throws InputError or LayoutQuestion.
  Roll(const Marking& marking, const Session& session, const std::stop_token& cancel);

  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] const std::string& name_of(std::size_t student) const {
    return submissions_[student].student;
  }

  /// Of each student's files as they were last loaded.
  [[nodiscard]] const std::vector<std::vector<Fingerprint>>& fingerprints() const {
    return fingerprints_;
  }

  /// Reads them anew. If there is nothing to run it gives none, and that is the student's mark.
  std::vector<CodeFile> load_files(std::size_t student);

  void set_mark(std::size_t student, const Report& report);
  void set_pending(std::size_t student) { set(student, {name_of(student)}); }

 private:
  void set(std::size_t student, Mark mark);

  std::vector<std::string> flags_;
  std::vector<Backend> backends_;
  HandedOut handed_out_;
  std::vector<Submission> submissions_;
  std::vector<std::vector<Fingerprint>> fingerprints_;
  std::vector<Mark> marks_;
  std::vector<std::string> remarks_;
};

}  // namespace speedlab
