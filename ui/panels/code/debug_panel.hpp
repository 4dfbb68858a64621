#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTreeWidget>

#include <memory>

#include "compute/analysis/call_words.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/panels/code/call_view.hpp"

namespace speedlab {

/// Asks for one call of `solve`, and shows its arrays, its prints, and one CUDA thread's steps.
class DebugPanel : public QWidget {
  Q_OBJECT

 public:
  DebugPanel();

  /// `view` is null where the file has nothing to show. Only CUDA code has threads to follow.
  void show_view(const std::shared_ptr<const CallView>& view, bool is_cuda);
  /// While a check is under way, the button cancels it.
  void show_state(bool may_start, bool is_running);

  /// As the fields have it. Throws InputError.
  [[nodiscard]] OneCall wanted_call() const;

 Q_SIGNALS:
  void call_wanted();
  /// `header` is empty for the file itself. The user who `wants_to_edit` leaves the list.
  void line_chosen(const QString& header, int line, bool wants_to_edit);

 private:
  QLayout* make_fields();
  QWidget* make_thread_page();
  void show_arrays(const CallView& view);
  void show_prints(const Printed& printed);
  void show_thread(const std::optional<FollowedThread>& thread);
  void jump(bool wants_to_edit);

  QLineEdit* size_ = new QLineEdit;
  QLineEdit* block_ = new QLineEdit;
  QLineEdit* thread_ = new QLineEdit;
  QPushButton* run_ = new QPushButton;
  QTabWidget* pages_ = new QTabWidget;
  ChartView* arrays_ = new ChartView("Arrays");
  QPlainTextEdit* prints_ = new QPlainTextEdit;
  QLabel* about_thread_;
  QTreeWidget* steps_ = new QTreeWidget;
  std::vector<StepRow> rows_;
  std::shared_ptr<const CallView> view_;
  bool is_cuda_ = false;
  bool is_running_ = false;
};

}  // namespace speedlab
