#pragma once

#include <QSplitter>
#include <QStackedLayout>

#include "ui/panels/code/attempts_panel.hpp"
#include "ui/panels/code/cases_panel.hpp"
#include "ui/panels/code/code_pages.hpp"
#include "ui/panels/code/debug_panel.hpp"
#include "ui/panels/code/file_bars.hpp"
#include "ui/panels/code/find_bar.hpp"
#include "ui/panels/code/starter_page.hpp"
#include "ui/panels/code/task_box.hpp"
#include "ui/panels/why/why_views.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// For homework: the editor, and beside it the task, the verdict, the bars, the findings and the
/// attempts. With no file open, it offers a starter.
class CodePlace : public QWidget {
  Q_OBJECT

 public:
  CodePlace(const WindowParts& parts, const Tasks& tasks);
  ~CodePlace() override;

  [[nodiscard]] WhyViews& why() const { return *why_; }
  [[nodiscard]] CodePages& pages() const { return *pages_; }
  [[nodiscard]] FindBar& find_bar() const { return *find_bar_; }
  [[nodiscard]] DebugPanel& debug_panel() const { return *debug_; }
  /// Null while another place, the starters or a report's code is on show.
  [[nodiscard]] CodeEditor* editor_in_sight() const;

  /// Puts a button for a command beside the tabs.
  void add_file_button(QAction& action);
  /// The same beside the sum of a lab's cases.
  void add_cases_button(QAction& action);
  /// Puts Check's buttons, and then Run, beside the workload.
  void add_run_buttons(const QList<QWidget*>& of_check);

  /// Puts a button after Run, and a row under the task's settings.
  void add_to_task(QWidget* button, QWidget* row);

  /// These four bring the place into sight.
  void show_starters(const QString& workload);
  void show_file(const QString& path);
  void show_job(const Job& job);
  void show_guest(QWidget& page, const QString& title);

  void show_next_finding();
  /// Moves the focus from the editor, which keeps Tab for itself, to the results, or back.
  void switch_side();
  /// Call it when the open lab has changed.
  void follow_tasks();

 Q_SIGNALS:
  void run_wanted();
  void open_wanted();
  void copy_wanted(const std::string& workload, speedlab::Backend backend, const std::string& text);
  void editor_changed();

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QWidget* make_side();
  void add_why_tabs();
  void connect_run();
  void follow_pages();
  void show_task();
  /// The open lab, if the subject is a file for it; or else null.
  [[nodiscard]] const Lab* subjects_lab() const;
  void show_lab();
  void make_room();
  /// Whether the subject's verdict is best told by the lab's cases.
  [[nodiscard]] bool cases_tell_most() const;
  void offer_starters(const QString& workload);
  void show_running();
  void record_attempts();

  const WindowParts& parts_;
  const Tasks& tasks_;
  CodePages* pages_;
  FindBar* find_bar_ = new FindBar;
  TaskBox* task_;
  TaskView* lab_task_ = new TaskView("file-task");
  CasesPanel* cases_ = new CasesPanel;
  FileBars* bars_ = new FileBars;
  AttemptsPanel* attempts_;
  DebugPanel* debug_ = new DebugPanel;
  QTabWidget* results_ = new QTabWidget;
  WhyViews* why_ = nullptr;
  QWidget* side_ = nullptr;
  QSplitter* work_ = new QSplitter;
  QPushButton* run_ = new QPushButton;
  QHBoxLayout* file_buttons_ = new QHBoxLayout;
  QStackedLayout* stack_;
  StarterPage* starters_ = nullptr;               ///< Made when it is first needed.
  bool wants_starters_ = false;                   ///< Even though files are open.
  std::optional<Lab> shown_lab_;                  ///< Whose task and cases have their tabs.
  QString subject_;                               ///< Whose task and attempts are on show.
  std::map<std::string, QString> running_files_;  ///< The run's open files: their paths by name.
};

}  // namespace speedlab
