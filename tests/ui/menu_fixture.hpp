// Chooses the commands of the real menu bar, each in a window that is at rest or in a run.
#pragma once

#include <QMenuBar>

#include "compute/platform/system.hpp"
#include "tests/ui/history_fixture.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

/// The parameter says whether a run is under way.
class MenuWalk : public HistoryWindowTest, public ::testing::WithParamInterface<bool> {
 protected:
  /// Chooses a command once, and checks what that did.
  using Trial = std::function<void(QAction&)>;

  struct Entry {
    Trial trial;
    bool ends_run = false;
    bool shares_window = false;  ///< It leaves nothing behind that would disturb its like.
  };

  /// By object name, or by title where there is none.
  static void collect(const QWidget& menu, std::map<QString, QAction*>& commands) {
    for (QAction* action : menu.actions()) {
      if (action->menu() != nullptr) {
        collect(*action->menu(), commands);
      } else if (!action->isSeparator()) {
        const QString name = action->objectName();
        EXPECT_TRUE(
            commands.emplace(name.isEmpty() ? action->text().remove('&') : name, action).second);
      }
    }
  }

  [[nodiscard]] std::map<QString, QAction*> commands() const {
    std::map<QString, QAction*> all;
    collect(*window->menuBar(), all);
    return all;
  }

  /// A new window, whose history has an old run under the one on show.
  void start_afresh(bool during_run) {
    window.reset();
    settings->clear();
    std::filesystem::remove_all(history_folder());
    files.save(History::new_id(), old_run());
    reopen();
    during_run ? start_run_with_endless_tail() : run_small_plan();
  }

  /// Marks those that are there so far. A window and a run for each would take most of the time.
  static void share_a_window(std::map<QString, Entry>& entries) {
    for (auto& [name, entry] : entries) entry.shares_window = true;
  }

  void try_each_twice(const std::map<QString, Entry>& entries) {
    const bool during_run = GetParam();
    std::vector<std::pair<QString, Entry>> ordered(entries.begin(), entries.end());
    std::ranges::stable_partition(ordered,
                                  [](const auto& one) { return one.second.shares_window; });
    for (const auto& [name, entry] : ordered) {
      SCOPED_TRACE(name.toStdString());
      if (!entry.shares_window || name == ordered.front().first) start_afresh(during_run);
      QAction& action = *commands().at(name);
      entry.trial(action);
      entry.trial(action);
      if (during_run) {
        EXPECT_EQ(window->controller().is_running(), !entry.ends_run);
      }
      EXPECT_THAT(take_messages(), ::testing::ElementsAre());
      QApplication::setPalette(Theme::light().palette());
    }
  }

  static Report old_run() {
    return testing::MadeUpReport().passed(Backend::serial, 654).passed(Backend::openmp, 9).report();
  }

  [[nodiscard]] QString file_with(const QString& name, const std::string& text) const {
    write_file(folder.filePath(name).toStdString(), text);
    return folder.filePath(name);
  }

  void trigger_with(QAction& action, const QString& path) const {
    answer_file_dialog(path);
    action.trigger();
  }

  void trigger_on_row(QAction& action, int row) const {
    list().setCurrentIndex(list().model()->index(row, 0));
    action.trigger();
  }

  [[nodiscard]] bool comparing() const { return find<QAction>("stop-comparing").isEnabled(); }
};

}  // namespace speedlab
