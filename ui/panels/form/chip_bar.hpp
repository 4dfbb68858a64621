#pragma once

#include <QWidget>

#include <functional>
#include <vector>

namespace speedlab {

/// A chip for each setting that is in use though its field is out of sight. A click on a chip
/// undoes that setting. The chips wrap, and the bar takes no room while it has none.
class ChipBar : public QWidget {
  Q_OBJECT

 public:
  ChipBar();

  /// Shows the chip of that name, or hides it if `text` is empty.
  void set(const QString& name, const QString& text, std::function<void()> undo);

  [[nodiscard]] QList<QWidget*> chips() const;
  [[nodiscard]] int heightForWidth(int width) const override { return arrange(width, false); }

 Q_SIGNALS:
  /// There is a new chip, which needs its place in the tab order.
  void grown();

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { arrange(width(), true); }

 private:
  class Chip;

  /// Gives the height that the chips take.
  // NOLINTNEXTLINE(modernize-use-nodiscard): only a call that measures needs the height.
  int arrange(int width, bool moving) const;

  std::vector<Chip*> chips_;
};

}  // namespace speedlab
