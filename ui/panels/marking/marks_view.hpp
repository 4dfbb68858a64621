#pragma once

#include <QCheckBox>
#include <QPushButton>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>

#include "ui/panels/marking/gradebook_table.hpp"
#include "ui/panels/marking/leaderboard.hpp"
#include "ui/panels/marking/points_view.hpp"
#include "ui/panels/marking/student_view.hpp"

namespace speedlab {

/// A class's marks: the gradebook, and beside it the leaderboard or the selected student's code
/// or points.
class MarksView : public QWidget {
 public:
  explicit MarksView(QSettings& settings);

  /// The reports are in `folder`. So are the pages, once the gradebook has its title.
  void show_marks(const Gradebook& gradebook, const std::filesystem::path& folder);
  void show_mark(std::size_t index, const Mark& mark);

  [[nodiscard]] const Gradebook& gradebook() const { return table_->gradebook(); }
  [[nodiscard]] QCheckBox& hide_names() const { return *hide_names_; }

  /// Hears of each change of a mark that the teacher has saved.
  std::function<void(const MarkingOutcome&)> on_changed = nullptr;

 private:
  QLayout* make_buttons();
  void show_chosen();
  void show_changed(const MarkingOutcome& outcome);
  void open_outside(const std::filesystem::path& path);
  void export_leaderboard();
  void open_uploads();

  QSettings& settings_;
  std::filesystem::path folder_;
  QLabel* caption_;
  QLabel* welcome_;
  QSplitter* halves_ = new QSplitter;
  GradebookTable* table_ = new GradebookTable;
  QTabWidget* side_ = new QTabWidget;
  Leaderboard* leaderboard_ = new Leaderboard;
  StudentView* student_ = new StudentView;
  PointsView* points_ = new PointsView(std::bind_front(&MarksView::show_changed, this));
  QWidget* students_tab_ = student_;  ///< The one of those two that was looked at last.
  QCheckBox* hide_names_ = new QCheckBox("Hide names in the leaderboard");
  QPushButton* feedback_ = new QPushButton("Open feedback");
  QPushButton* open_folder_ = new QPushButton("Open marks folder");
  QPushButton* uploads_ = new QPushButton("Upload files…");
  QPushButton* export_ = new QPushButton("Export leaderboard…");
};

}  // namespace speedlab
