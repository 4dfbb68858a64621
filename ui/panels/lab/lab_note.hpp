#pragma once

#include <QEvent>
#include <QLabel>

#include "ui/common/theme.hpp"

namespace speedlab {

/// A faint hint that gives way to a mistake. It wraps, and never widens what it stands in.
class LabNote : public QLabel {
 public:
  explicit LabNote(const QString& name) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMinimumWidth(1);
  }

  void show_hint(const QString& hint) { say(hint, false); }
  void show_mistake(const QString& mistake) { say("✗ " + mistake, true); }

 protected:
  void changeEvent(QEvent* event) override {
    if (event->type() == QEvent::PaletteChange) colour();
    QLabel::changeEvent(event);
  }

 private:
  void say(const QString& words, bool is_mistake) {
    is_mistake_ = is_mistake;
    setText(words);
    colour();
  }

  void colour() {
    const Theme theme = Theme::matching(palette());
    QPalette colours;
    colours.setColor(QPalette::WindowText, is_mistake_ ? theme.bad : theme.faint_ink);
    setPalette(colours);
  }

  bool is_mistake_ = false;
};

/// A title like a FormField's.
inline QLabel* lab_heading(const QString& title) {
  auto* heading = new QLabel(title);
  QFont bold;
  bold.setWeight(QFont::DemiBold);
  heading->setFont(bold);
  return heading;
}

}  // namespace speedlab
