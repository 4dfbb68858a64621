#pragma once

#include <QMenu>
#include <QSettings>

#include "compute/session/input_files.hpp"
#include "ui/panels/form/plan_form.hpp"
#include "ui/panels/report/report_pane.hpp"
#include "ui/state/open_files.hpp"
#include "ui/state/run_controller.hpp"
#include "ui/window/check_actions.hpp"
#include "ui/window/file_saver.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// The Code menu: the user's own files, the open lab, and marking. Nothing here but a check or a
/// marking runs any code.
class CodeActions : public QObject {
 public:
  explicit CodeActions(const WindowParts& parts);

  void fill_menu(QMenu& menu);
  /// Ctrl+S is this action's, except while an editor is on show.
  void share_save_key(QAction& other);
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
  void new_lab();
  void close_lab();

  [[nodiscard]] CodePages& pages() const { return *pages_; }

  /// The open lab's folder, or an example's name; or empty.
  [[nodiscard]] const QString& lab_place() const { return lab_place_; }

  /// Saves `text` as a file of the user's for that workload, and opens it in the Code place.
  void edit_copy(const std::string& workload, Backend backend, const std::string& text);

 private:
  /// As prepare_run(), for a run of these files and of the lab that the form shows.
  [[nodiscard]] bool prepare(const QStringList& paths);
  void show_file(const QString& path);
  void open_and_tick(const QString& path);
  /// Empty after Cancel.
  QString save_text(const QString& name, const std::string& text);
  void read_lab();

  const WindowParts& parts_;
  RunController& controller_;
  OpenFiles& files_;
  PlanForm& form_;
  ReportPane& pane_;
  QWidget& window_;
  QSettings& settings_;
  QString lab_place_;
  bool awaits_lab_ = false;  ///< It was opened with a mistake, and is chosen once that is mended.
  QAction* save_ = nullptr;
  CodePages* pages_ = new CodePages(files_);
  FileSaver saver_;
  CheckActions checks_;
};

}  // namespace speedlab
