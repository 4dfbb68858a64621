#pragma once

#include <QCheckBox>
#include <QPushButton>
#include <QSplitter>

#include "ui/panels/form/plan_form.hpp"

namespace speedlab {

/// The left side of the window: the form and the Run button, above the history.
class SidePanel : public QSplitter {
 public:
  /// Takes the widgets as its children. Its check box mirrors `keep_previous`.
  SidePanel(PlanForm* form, QWidget* run_on, QAction& keep_previous, QWidget* history);

  [[nodiscard]] QPushButton* run_button() const { return run_button_; }

 private:
  QWidget* make_top(QAction& keep_previous);
  void order_tabs();

  PlanForm* form_;
  QWidget* run_on_;
  QPushButton* run_button_ = new QPushButton;
  QCheckBox* keep_box_ = new QCheckBox("Keep previous b&ars");
  QWidget* history_;
};

}  // namespace speedlab
