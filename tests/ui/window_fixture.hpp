#pragma once

#include <gmock/gmock.h>

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QTableView>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>

#include <memory>

#include "tests/support/made_up_report.hpp"
#include "ui/window/main_window.hpp"

// The project's own `testing` would otherwise hide GoogleTest's.
namespace speedlab::testing {
using namespace ::testing;
}  // namespace speedlab::testing

namespace speedlab {

/// The real window, with settings of its own, worked by keys and clicks.
class WindowTest : public ::testing::Test {
 protected:
  WindowTest() { reopen(); }

  void reopen() {
    if (window) window->close();
    window.reset();
    settings = std::make_unique<QSettings>(folder.filePath("speedlab.ini"), QSettings::IniFormat);
    window = std::make_unique<MainWindow>(own_session ? *own_session : testing::session(),
                                          *settings, history_folder(), lessons);
    window->resize(1024, 700);
    window->show();
    window->activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(window.get()));
  }

  /// As a version with this one workload, and so without the lessons.
  void reopen_with_only(const WorkloadCode& workload) {
    window->close();
    window.reset();
    own_session.emplace(std::vector{workload});
    lessons = [](const Catalog&, const CpuInfo&) { return std::vector<Lesson>(); };
    reopen();
  }

  [[nodiscard]] std::filesystem::path history_folder() const {
    return folder.filePath("history").toStdString();
  }

  template <class Object>
  [[nodiscard]] Object& find(const QString& name) const {
    auto* found = window->findChild<Object*>(name);
    if (found == nullptr) throw std::runtime_error("The window has no " + name.toStdString());
    return *found;
  }

  void type(const QString& field, const QString& text) const {
    QLineEdit* editor = find<QComboBox>(field).lineEdit();
    editor->selectAll();
    QTest::keyClick(editor, Qt::Key_Delete);
    QTest::keyClicks(editor, text);
  }

  void choose(const QString& field, const QString& item) const {
    find<QComboBox>(field).setCurrentText(item);
  }

  void click(const QString& name) const {
    QApplication::processEvents();  // Lays out what was just made.
    auto& button = find<QAbstractButton>(name);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {15, button.height() / 2});
  }

  [[nodiscard]] bool takes_drop(const QUrl& url) const {
    QMimeData dragged;
    dragged.setUrls({url});
    QDragEnterEvent enter({500, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(window.get(), &enter);
    if (!enter.isAccepted()) return false;
    QDropEvent release({500, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(window.get(), &release);
    return true;
  }

  void drop(const QString& path) const { EXPECT_TRUE(takes_drop(QUrl::fromLocalFile(path))); }

  static bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 120'000);
  }

  void run_to_end() const {
    click("run");
    ASSERT_TRUE(window->controller().is_running());
    ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  }

  void run_small_plan() const {
    type("size", "33");
    type("threads", "2");
    type("runs", "3");
    run_to_end();
  }

  /// Starts a run whose first result comes at once, and whose last would take years.
  void start_run_with_endless_tail() const {
    choose("workload", "Prime count");
    type("size", "1000, 1e12");
    type("runs", "1");
    type("time-limit", "0");
    click("run");
    ASSERT_TRUE(window->controller().is_running());
    ASSERT_TRUE(eventually([&] { return report().results.at(1).status() == Status::passed; }));
  }

  /// Answers the file dialog that is about to open.
  void answer_file_dialog(const QString& path) const {
    QTimer::singleShot(0, [this, path] {
      auto* dialog = window->findChild<QFileDialog*>();
      ASSERT_NE(dialog, nullptr);
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
      dialog->QDialog::accept();
    });
  }

  /// Triggers an action that asks for a file, and answers it.
  void with_file(const QString& action, const QString& path) const {
    answer_file_dialog(path);
    find<QAction>(action).trigger();
  }

  /// Closes the open message boxes, and returns what they said.
  [[nodiscard]] std::vector<std::string> take_messages() const {
    std::vector<std::string> texts;
    for (QMessageBox* box : window->findChildren<QMessageBox*>()) {
      if (!box->isVisible()) continue;
      texts.push_back(box->text().toStdString());
      box->close();
    }
    return texts;
  }

  /// Waits for a message box, and returns what it says.
  [[nodiscard]] static std::string next_message() {
    EXPECT_TRUE(eventually([] { return QApplication::activeModalWidget() != nullptr; }));
    const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
    return box != nullptr ? box->text().toStdString() : "no message";
  }

  /// Clicks a button of the open message box.
  static void answer(const QString& name) {
    const QWidget* box = QApplication::activeModalWidget();
    ASSERT_NE(box, nullptr);
    box->findChild<QAbstractButton*>(name)->click();
  }

  /// A change of size climbs one nested layout with each turn of the event loop.
  static void lay_out() {
    for (int turn = 0; turn < 10; ++turn) QApplication::processEvents();
  }

  /// For people to look at, in the folder that SPEEDLAB_SCREENSHOTS names.
  static void photograph(QWidget& widget, const QString& name) {
    const QString screenshots = qEnvironmentVariable("SPEEDLAB_SCREENSHOTS");
    if (screenshots.isEmpty()) return;
    QDir().mkpath(screenshots);
    lay_out();
    EXPECT_TRUE(widget.grab().save(QDir(screenshots).filePath(name + ".png")));
  }

  /// What the pane shows, which during a run need not be the controller's report.
  [[nodiscard]] const Report& shown() const { return *window->shown().report(); }
  [[nodiscard]] const Report& report() const { return window->controller().report(); }
  [[nodiscard]] std::string text_of(const QString& label) const {
    return find<QLabel>(label).text().toStdString();
  }
  [[nodiscard]] std::string words_of(const QString& chart) const {
    return find<QWidget>(chart).accessibleDescription().toStdString();
  }

  /// The same, whichever of its lists' items had to go on a new line.
  [[nodiscard]] std::string unwrapped_words_of(const QString& chart) const {
    return find<QWidget>(chart).accessibleDescription().replace('\n', " · ").toStdString();
  }

  [[nodiscard]] std::string cell(int row, const QString& title) const {
    const QAbstractItemModel& table = *find<QTableView>("results").model();
    for (int column = 0; column < table.columnCount(); ++column) {
      if (table.headerData(column, Qt::Horizontal) == title) {
        return table.index(row, column).data().toString().toStdString();
      }
    }
    return "no such column";
  }

  QTemporaryDir folder;
  std::optional<Session> own_session;
  LessonList lessons = built_in_lessons;  ///< Takes effect at reopen().
  std::unique_ptr<QSettings> settings;
  std::unique_ptr<MainWindow> window;
};

inline std::string content_of(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "no such file";
}

inline int count_pixels(const QImage& image, const QColor& colour) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
  }
  return count;
}

}  // namespace speedlab
