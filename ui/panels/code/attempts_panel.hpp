#pragma once

#include <QPushButton>
#include <QTreeWidget>

#include "ui/charts/chart_view.hpp"
#include "ui/state/attempt_log.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// A file's attempts, as a chart of progress and a list, with a diff and a way back to each.
class AttemptsPanel : public QWidget {
 public:
  explicit AttemptsPanel(OpenFiles& files);

  /// Reads that file's attempts anew. An empty path shows none.
  void show_file(const QString& path);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void fill();
  /// Positions in attempts_, oldest first.
  [[nodiscard]] std::vector<int> chosen() const;
  void compare();
  void go_back();

  OpenFiles& files_;
  QString path_;
  std::vector<Attempt> attempts_;
  ChartView* chart_ = new ChartView("Progress");
  QTreeWidget* list_ = new QTreeWidget;
  QPushButton* compare_ = new QPushButton("Show Changes…");
  QPushButton* go_back_ = new QPushButton("Go Back to This");
};

}  // namespace speedlab
