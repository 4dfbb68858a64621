#pragma once

#include <QLabel>
#include <QPushButton>

#include <functional>
#include <optional>

#include "compute/model/workload.hpp"
#include "ui/panels/lab/edited_lab.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

class LabDeclarationOffer;
class LabFilesPage;
class LabForm;
class LabJobBar;
class LabTaskPage;
class LabTrialPage;

/// Edits a lab in a form, tries it, and hands it out.
class LabEditor : public QWidget {
 public:
  /// What it asks of the window.
  struct Host {
    std::function<void()> leave;
    std::function<void(const QString& folder)> open_lab;
    /// Lines count from 1, and 0 is none.
    std::function<void(const QString& path, int line)> show_code;
    /// False, after a message, if a file cannot be saved.
    std::function<bool()> save_files;
    /// Hears what has begun to run: "Trying the lab".
    std::function<void(const QString& title)> began;
  };

  LabEditor(RunController& controller, OpenFiles& files, QSettings& settings, Host host);

  /// A folder, or an example's name. Call it too whenever the editor comes back into sight.
  void show_lab(const QString& place);
  /// Ends a trial or a hand-out.
  void cancel();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QLayout* make_heading();
  QPushButton* make_button(const QString& name, const QString& title, const char* icon,
                           const std::function<void()>& act);
  void show_line(const QString& name, int line);
  void edit_file(const QString& name, const std::string& text);

  /// Brings everything into line with the files.
  void refresh();
  void read_files();
  /// These two may put words into the banner.
  void check();
  void explain_lock();
  void show_banner(const QString& words, const QString& offer, const std::function<void()>& act);
  void show_state();

  void revert();
  void give_up_comments();
  void copy_example();

  // In lab_editor_jobs.cpp.
  /// Saves the files. False, after a message, if that fails or the form shows a mistake.
  [[nodiscard]] bool prepare_job();
  void try_out();
  void hand_out();

  RunController& controller_;
  QSettings& settings_;
  Host host_;
  EditedLab lab_;
  std::optional<std::string> json_;   ///< The text that the form shows.
  std::string unreadable_;            ///< Why the form cannot hold that text, if it cannot.
  std::optional<Workload> workload_;  ///< Unless the lab has a mistake.
  std::string mistake_;
  QString task_name_;
  bool is_editing_ = false;  ///< The change in the open files is the editor's own.
  int edits_ = 0;            ///< Counts changes in the lab's files, which make a trial stale.

  QLabel* title_;
  QLabel* state_;
  QWidget* banner_ = new QWidget;
  QLabel* banner_words_;
  QPushButton* banner_button_ = nullptr;
  std::function<void()> banner_act_;
  QPushButton* revert_ = nullptr;
  QPushButton* save_ = nullptr;
  QPushButton* try_ = nullptr;
  QPushButton* hand_out_ = nullptr;
  LabTaskPage* task_;
  LabDeclarationOffer* offer_;
  LabForm* form_;
  LabFilesPage* files_page_;
  LabTrialPage* trial_;
  LabJobBar* job_;
};

}  // namespace speedlab
