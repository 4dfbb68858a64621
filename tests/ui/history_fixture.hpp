#pragma once

#include "tests/ui/window_fixture.hpp"

namespace speedlab {

/// The window, with its history list and the files behind that.
class HistoryWindowTest : public WindowTest {
 protected:
  /// Opens the page that the list is on.
  [[nodiscard]] QTreeView& list() const {
    auto& button = find<QAbstractButton>("open-history");
    if (!button.isChecked()) {
      button.click();
      lay_out();
    }
    return find<QTreeView>("history");
  }

  [[nodiscard]] int rows() const { return list().model()->rowCount(); }

  /// Waits for the row's file to be read.
  [[nodiscard]] std::string title(int row) const {
    const auto text = [&] { return list().model()->index(row, 0).data().toString(); };
    EXPECT_TRUE(eventually([&] { return text() != "…"; }));
    return text().toStdString();
  }

  void click_row(int row, Qt::MouseButton button = Qt::LeftButton) const {
    list().setFocus();
    QTest::mouseClick(list().viewport(), button, {},
                      list().visualRect(list().model()->index(row, 0)).center());
  }

  void rename_selected(const QString& name) const {
    list().setFocus();
    QTest::keyClick(&list(), Qt::Key_F2);
    auto* editor = qobject_cast<QLineEdit*>(QApplication::focusWidget());
    ASSERT_NE(editor, nullptr);
    QTest::keyClicks(editor, name);
    QTest::keyClick(editor, Qt::Key_Return);
    QApplication::processEvents();
  }

  /// Adds a run as another window would.
  void store_run(Index size) const {
    files.save(History::new_id(), testing::MadeUpReport()
                                      .size(size)
                                      .passed(Backend::serial, 800)
                                      .passed(Backend::openmp, 200)
                                      .report());
  }

  [[nodiscard]] Report newest_stored() const { return files.load(files.ids().at(0)); }

  History files{history_folder(), testing::catalog()};
};

}  // namespace speedlab
