#pragma once

#include <QStackedWidget>
#include <QToolButton>

namespace speedlab {

/// What is one click away in Compare. Each page has a button, which opens it beside the chart and
/// closes it again.
class SidePanel : public QStackedWidget {
 public:
  SidePanel();

  /// Takes `content` as its child, and gives the button, for the caller to place. An & in the title
  /// marks its Alt shortcut.
  QToolButton* add_page(const QString& name, const QString& title, const QIcon& icon,
                        QWidget* content);

  /// An empty name, or one that no page has, closes the panel.
  void open_page(const QString& name);
  /// Empty while the panel is closed.
  [[nodiscard]] QString page() const { return page_; }

  /// Brings a widget into sight, if it is on one of the pages.
  void reveal(QWidget& field);

  /// Hides the panel for a while, without closing its page.
  void give_way(bool away);

  /// Each button, followed by what can take the focus on its page, in reading order.
  [[nodiscard]] QList<QWidget*> tab_stops() const;

 private:
  QList<QToolButton*> buttons_;
  QString page_;
};

}  // namespace speedlab
