#pragma once

#include <QMenu>
#include <QSettings>

#include "compute/session/input_files.hpp"
#include "ui/panels/form/plan_form.hpp"
#include "ui/panels/report/report_pane.hpp"
#include "ui/state/hand_in.hpp"
#include "ui/state/open_files.hpp"
#include "ui/state/run_controller.hpp"
#include "ui/window/check_actions.hpp"
#include "ui/window/code_place.hpp"
#include "ui/window/file_saver.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// The Code menu: the user's own files, the open lab, and marking. Nothing here but a check or a
/// marking runs any code.
class CodeActions : public QObject {
 public:
  explicit CodeActions(const WindowParts& parts);

  void fill_menu(QMenu& menu);
  /// These actions have Ctrl+O and Ctrl+S, except in the Code place. In Class, Ctrl+S saves a lab.
  void share_keys(QAction& open, QAction& save);
  /// Opens the files and the lab that were open last time.
  void restore();

  /// Whether the path names a source file, a header, or a lab or its lab.json.
  [[nodiscard]] static bool can_open(const QString& path);
  /// Opens one of those. These three throw InputError.
  void open(const QString& path);
  /// `place` is a folder, a file in it, or an example's name.
  void open_lab(const QString& place);
  /// Opens and ticks these files, and those with a `solve` in these folders, and no others.
  void race_only(const std::vector<std::filesystem::path>& paths, const QString& flags);

  /// Adds the open files with their headers, and the open lab.
  void add_inputs(InputFiles& inputs) const;

  /// Saves the files and reads the lab again. False, after a message, if that fails for a file that
  /// the run needs.
  [[nodiscard]] bool prepare_run(bool with_files);
  /// False, after a message, if one cannot be saved.
  [[nodiscard]] bool save_every_file();
  /// Asks for a folder, and opens a working lab in it. False after Cancel.
  bool new_lab();
  void close_lab();

  [[nodiscard]] CodePlace& place() const { return *place_; }
  /// Whether Run is for the file in the Code place, and not for the form's plan.
  [[nodiscard]] bool has_file_to_run() const;
  /// Saves that file, and gives the plan that races it. Nothing, after a message, if that fails.
  /// A whole program has no plan either: it is checked instead.
  [[nodiscard]] std::optional<Plan> prepare_file_run();
  /// Saves that file and what it needs. False, after a message, if that fails.
  [[nodiscard]] bool prepare_subject();
  /// That of the Code place's file, which races in it if `with_file`. Throws InputError.
  [[nodiscard]] Plan subjects_plan(bool with_file);
  [[nodiscard]] CheckActions& checks() { return checks_; }
  [[nodiscard]] const Tasks& tasks() const { return tasks_; }

  /// The open lab's folder, or an example's name; or empty.
  [[nodiscard]] const QString& lab_place() const { return lab_place_; }

  /// Saves `text` as a file of the user's for that workload, and opens it in the Code place.
  void edit_copy(const std::string& workload, Backend backend, const std::string& text);

 private:
  /// As prepare_run(), for a run of these files, and perhaps of the open lab.
  [[nodiscard]] bool prepare(const QStringList& paths, bool needs_lab);
  void ask_to_open();
  void show_file(const QString& path);
  void open_and_tick(const QString& path);
  /// Empty after Cancel.
  QString save_text(const QString& name, const std::string& text);
  void read_lab();
  /// Opens the student's files in the copy's folder, or else offers the starters.
  void begin_students_copy(const Lab& lab);
  /// A free name beside the open students' copy. Empty where the user must choose one.
  [[nodiscard]] QString path_for_starter(const std::string& workload, Backend backend) const;
  void hand_in();
  void export_hand_in(const HandIn& hand_in);

  const WindowParts& parts_;
  RunController& controller_;
  OpenFiles& files_;
  PlanForm& form_;
  ReportPane& pane_;
  QWidget& window_;
  QSettings& settings_;
  QString lab_place_;
  bool awaits_lab_ = false;  ///< It was opened with a mistake, and is chosen once that is mended.
  QAction* open_ = nullptr;
  QAction* save_ = nullptr;
  Tasks tasks_{controller_.session().catalog()};
  CodePlace* place_ = new CodePlace(parts_, tasks_);
  CodePages* pages_ = &place_->pages();
  FileSaver saver_;
  CheckActions checks_;
};

}  // namespace speedlab
