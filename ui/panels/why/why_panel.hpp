#pragma once

#include <QProgressBar>
#include <QScrollArea>

#include "ui/panels/why/why_sheet.hpp"

namespace speedlab {

/// The Why? view: a file's explanation, under a line that says when one is under way or stale.
class WhyPanel : public QWidget {
 public:
  /// `name` starts the object names of its parts. The user can edit a file that `is_own`.
  WhyPanel(const QString& name, bool is_own);

  [[nodiscard]] WhyRequests& requests() const { return *requests_; }

  /// Null before the file has an explanation.
  void show_explained(const Explained* explained);
  /// Says what has changed since then. Empty if nothing has.
  void set_stale(const QString& words);

  void show_progress(const QString& doing, double share);
  /// `words` say why it was cut short, if it was.
  void end_progress(const QString& words = {});

 private:
  void show_state();

  QString name_;
  bool is_own_;
  WhyRequests* requests_ = new WhyRequests(this);
  QWidget* strip_ = new QWidget;
  QLabel* state_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* button_ = new QPushButton;
  QScrollArea* page_ = new QScrollArea;
  std::optional<QString> doing_;  ///< While one is under way.
  QString ending_;
  QString stale_;
  bool has_sheet_ = false;
};

}  // namespace speedlab
