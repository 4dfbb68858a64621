#pragma once

#include <QCheckBox>
#include <QPushButton>

#include "ui/panels/code/code_pane.hpp"

namespace speedlab {

/// The source of two or three variants, side by side.
class CodeTab : public QWidget {
  Q_OBJECT

 public:
  CodeTab();

  void show_plan(const Plan& plan);
  /// Up to three of the plan's jobs, as chosen in the table. A lone one stands beside serial code.
  void show_jobs(const Plan& plan, const std::vector<Job>& jobs);

  [[nodiscard]] const Plan& plan() const { return plan_; }

 Q_SIGNALS:
  void standalone_wanted();
  /// Whether the window's other parts should make way for the code.
  void room_wanted(bool wanted);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void fill_panes();

  Plan plan_;
  std::vector<const Variant*> picked_;  ///< In the table; empty leaves the choice to the plan.
  std::vector<const Variant*> shown_;
  bool count_is_set_ = false;
  std::array<CodePane*, 3> panes_{new CodePane(1), new CodePane(2), new CodePane(3)};
  QCheckBox* three_ = new QCheckBox("Three files");
  QCheckBox* whole_window_ = new QCheckBox("Whole window");
};

}  // namespace speedlab
