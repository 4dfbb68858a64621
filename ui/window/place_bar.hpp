#pragma once

#include <QButtonGroup>
#include <QMenu>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace speedlab {

/// Where in the window a job is done.
enum class WindowPlace { compare, code, lessons, marking };

/// The narrow bar at the window's side, and beside it the place that it has chosen.
class PlaceBar : public QWidget {
  Q_OBJECT

 public:
  PlaceBar();

  /// The empty layout that a place fills.
  [[nodiscard]] QVBoxLayout& layout_of(WindowPlace place) const;

  void show_place(WindowPlace place);
  [[nodiscard]] WindowPlace place() const {
    return static_cast<WindowPlace>(pages_->currentIndex());
  }

  /// One for each place, for a menu.
  [[nodiscard]] const QList<QAction*>& place_actions() const { return actions_; }

  /// Puts a button at the foot of the bar.
  void add_at_foot(QAction& action);

 Q_SIGNALS:
  void place_changed(speedlab::WindowPlace place);

 private:
  void add_button(QAction& action);

  QVBoxLayout* bar_ = new QVBoxLayout;
  QStackedWidget* pages_ = new QStackedWidget;
  QList<QAction*> actions_;
};

}  // namespace speedlab
