#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "compute/model/finding.hpp"
#include "compute/model/result.hpp"

// From what was seen of a piece of code to its status. Run, Check and Mark all end here.

namespace speedlab {

/// How a case can end, other than with the right answer.
enum class Failure {
  wrong_answer,
  crash,
  hang,        ///< The time limit, in a case that is not the timed one.
  time_limit,  ///< In the timed case.
  machine      ///< The machine's trouble, or Speedlab's.
};

/// Thrown by whatever runs a case. The message is written for the code's author.
class CaseFailure : public std::runtime_error {
 public:
  CaseFailure(Failure how, const std::string& message,
              std::optional<Diagnostic> where = std::nullopt)
      : std::runtime_error(message), kind(how), place(std::move(where)) {}

  /// The same failure in other words.
  [[nodiscard]] CaseFailure reworded(const std::string& message) const {
    CaseFailure copy = *this;
    static_cast<std::runtime_error&>(copy) = std::runtime_error(message);
    return copy;
  }

  Failure kind;
  std::optional<Diagnostic> place;
  Overrun overrun{};       ///< For `time_limit`.
  bool in_kernel = false;  ///< A GPU does not say at which line.
  std::optional<ShownCall> call{};
};

struct Evidence {
  std::optional<std::string> compile_error{};
  std::optional<CaseFailure> failure{};  ///< Of the first case that did not end right.
  std::vector<Finding> findings{};
  std::vector<Unchecked> unchecked{};
  std::optional<Measurement> measurement{};
  bool on_device = false;
  bool is_emulated = false;  ///< There is no device, so a checker's run was the only one.
  bool is_mistake = false;   ///< A built-in variant that is wrong on purpose.

  /// Null if there are only warnings.
  [[nodiscard]] const Finding* first_fault() const;
};

struct Verdict {
  Status status = Status::pending;
  std::string reason{};  ///< Empty for code that is right.
};

Verdict decide(const Evidence& evidence);

/// Gives the result its verdict, and its time if it has earned one.
void record_verdict(Evidence evidence, Result& result);

inline void add_sentence(std::string& message, const std::string& sentence) {
  if (!sentence.empty()) message += (message.empty() ? "" : " ") + sentence;
}

}  // namespace speedlab
