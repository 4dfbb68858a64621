// What a student is asked to guess, and how the guess compares with a report. No right answer is
// stored here: each is read from the results, so it is true of the run that the student sees.
#pragma once

#include <QString>

#include <limits>

#include "compute/model/report.hpp"

namespace speedlab {

struct GuessChoice {
  QString label;
  /// Where the choices have figures of their own, the one with the smallest is right.
  std::string figure{};
  /// Otherwise the first is right for which the prompt's figure is no more than this.
  double up_to = std::numeric_limits<double>::infinity();
};

struct GuessPrompt {
  enum class Kind { words, choice, ratio, percentage };

  Kind kind = Kind::words;
  QString text;
  std::string figure{};  ///< As docs/lesson-format.md spells one.
  std::vector<GuessChoice> choices{};
};

GuessPrompt guess_prompt(const Lesson& lesson);

/// Reads "12", "2.5×", "1,000" or "80%". Nothing unless it is a number that fits the kind.
std::optional<double> guessed_number(GuessPrompt::Kind kind, QString typed);

struct GuessOutcome {
  QString result;  ///< The right choice, or the measured figure.
  bool is_right;   ///< A ratio counts within a factor of 2, and a percentage within 10 points.
};

/// Nothing for a guess in words, or where the report lacks the figures.
std::optional<GuessOutcome> judge_guess(const GuessPrompt& prompt, const QString& guess,
                                        const Report& report);

}  // namespace speedlab
