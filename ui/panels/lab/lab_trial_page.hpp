#pragma once

#include <QLabel>
#include <QTableWidget>

#include "compute/marking/lab_trial.hpp"
#include "ui/panels/lab/lab_files_page.hpp"

namespace speedlab {

/// What "Try This Lab" found: each solution's verdict and points, and each planted slip.
class LabTrialPage : public QWidget {
 public:
  LabTrialPage(const EditedLab& lab, ShowLabLine show_line);

  /// Shows these words, or the invitation if there are none, in place of any trial.
  void show_words(const QString& words);
  void show_trial(const LabTrial& trial);
  /// The lab has been edited since the trial on show.
  void show_as_stale();

 protected:
  void changeEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QTableWidget* make_table(const QString& name, const QString& title, const QStringList& columns);
  void fill();
  /// The first cell leads to that line of the file. `tone` is the colour of the second.
  void add_row(QTableWidget& table, const std::string& file, int line, const QColor& tone,
               const QStringList& cells);
  void fit_rows();

  const EditedLab& lab_;
  ShowLabLine show_line_;
  std::optional<LabTrial> trial_;
  QLabel* summary_;
  QTableWidget* solutions_;
  QTableWidget* slips_;
};

}  // namespace speedlab
