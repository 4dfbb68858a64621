// Walks the widgets of each place, as a screen reader and a keyboard meet them.
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QHeaderView>
#include <QScrollBar>
#include <QTabBar>

#include "tests/ui/own_code_fixture.hpp"
#include "ui/charts/chart_view.hpp"

namespace speedlab {
namespace {

class EveryControl : public OwnCodeTest {
 protected:
  /// A part such as a combo box's line is reached and named through its whole.
  static bool is_part(const QWidget& widget) {
    const QWidget* whole = widget.parentWidget();
    return qobject_cast<const QComboBox*>(whole) != nullptr ||
           qobject_cast<const QAbstractSpinBox*>(whole) != nullptr ||
           qobject_cast<const QLineEdit*>(whole) != nullptr ||
           qobject_cast<const QTabBar*>(whole) != nullptr ||
           qobject_cast<const QHeaderView*>(&widget) != nullptr ||
           widget.inherits("QTableCornerButton");
  }

  static bool is_control(const QWidget& widget) {
    const auto is = [&](const char* type) { return widget.inherits(type); };
    return (is("QAbstractButton") || is("QComboBox") || is("QLineEdit") || is("QAbstractSpinBox") ||
            is("QAbstractItemView") || is("QTextEdit") || is("QPlainTextEdit") ||
            is("QsciScintillaBase") || is("QTabBar")) &&
           widget.isVisible() && widget.isEnabled() && !is_part(widget);
  }

  static std::string label_of(const QWidget& widget) {
    return QString("%1 “%2” in “%3”")
        .arg(widget.metaObject()->className(), widget.objectName(), widget.parent()->objectName())
        .toStdString();
  }

  /// Those at which Tab stops.
  [[nodiscard]] QSet<const QWidget*> tab_stops() const {
    QSet<const QWidget*> stops;
    for (QWidget* widget = window->nextInFocusChain(); widget != window.get();
         widget = widget->nextInFocusChain()) {
      if ((widget->focusPolicy() & Qt::TabFocus) != 0) stops << widget;
    }
    return stops;
  }

  void walk(WindowPlace place, int least) const {
    window->places().show_place(place);
    lay_out();
    const QSet<const QWidget*> stops = tab_stops();
    int controls = 0;
    for (QWidget* widget : window->findChildren<QWidget*>()) {
      if (dynamic_cast<ChartView*>(widget) != nullptr && widget->isVisible()) {
        EXPECT_FALSE(widget->accessibleDescription().isEmpty()) << label_of(*widget);
      }
      if (!is_control(*widget)) continue;
      ++controls;
      const bool is_tab_bar = widget->inherits("QTabBar");  // Its tabs have the names.
      EXPECT_TRUE(is_tab_bar ||
                  !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty())
          << label_of(*widget);
      EXPECT_TRUE(stops.contains(widget) || widget->property("keys").isValid())
          << label_of(*widget);
    }
    EXPECT_GE(controls, least);
  }

  void walk_every_place() const {
    for (const WindowPlace place :
         {WindowPlace::compare, WindowPlace::code, WindowPlace::lessons, WindowPlace::marking}) {
      SCOPED_TRACE(static_cast<int>(place));
      walk(place, 6);
    }
  }
};

TEST_F(EveryControl, HasANameAndAKeyAtTheStart) { walk_every_place(); }

TEST_F(EveryControl, HasANameAndAKeyWithAFileAndAReport) {
  drop(write("mine.cpp", right_sum));
  window->run();
  ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  walk_every_place();
}

TEST_F(EveryControl, HasANameAndAKeyInTheLabsForm) {
  with_file("new-lab", folder.filePath("lab"));
  auto& tabs = find<QTabWidget>("lab-tabs");
  for (int tab = 0; tab < tabs.count(); ++tab) {
    SCOPED_TRACE(tab);
    tabs.setCurrentIndex(tab);
    walk(WindowPlace::marking, 6);
  }
  EXPECT_LE(window->minimumSizeHint().width(), 1024);
  EXPECT_LE(window->minimumSizeHint().height(), 700);
}

}  // namespace
}  // namespace speedlab
