#pragma once

#include <QButtonGroup>
#include <QLineEdit>
#include <QVBoxLayout>

#include "ui/state/lesson_guess.hpp"

namespace speedlab {

/// Takes a student's guess: a choice, a number or a few words.
class GuessForm : public QWidget {
  Q_OBJECT

 public:
  /// `earlier` is filled in, if it still fits the prompt.
  GuessForm(GuessPrompt prompt, const QString& earlier);

  [[nodiscard]] const GuessPrompt& prompt() const { return prompt_; }
  /// With its unit. Empty until there is one that fits the prompt.
  [[nodiscard]] QString guess() const;

 Q_SIGNALS:
  void changed();

 private:
  void add_choices(QVBoxLayout& layout, const QString& earlier);
  void add_field(QVBoxLayout& layout, const QString& earlier);
  [[nodiscard]] QString unit() const;

  GuessPrompt prompt_;
  QButtonGroup choices_;
  QLineEdit* field_ = nullptr;  ///< Null for a choice.
};

}  // namespace speedlab
