#pragma once

#include <QCheckBox>
#include <QLabel>

#include "compute/session/session.hpp"
#include "compute/workloads/standalone.hpp"
#include "ui/panels/code/code_comparison.hpp"
#include "ui/panels/code/lab_page.hpp"

namespace speedlab {

/// Chooses two or three of a plan's variants, and shows their source.
class CodeTab : public QWidget {
  Q_OBJECT

 public:
  explicit CodeTab(const Session& session);

  /// `title` is the workload's, which this version may lack. `jobs` are those chosen in the table,
  /// if any: a lone one stands beside the textbook code.
  void show_plan(const Plan& plan, const std::string& title, const std::vector<Job>& jobs = {});

  void keep_mistakes_secret(bool secret);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// The plan's, or null, in which case why_empty() explains.
  [[nodiscard]] const WorkloadCode* workload() const { return workload_; }
  [[nodiscard]] QString why_empty() const { return missing_->text(); }
  [[nodiscard]] const CodeComparison& comparison() const { return *comparison_; }

  /// Whether the window's other parts should make way for the code.
  [[nodiscard]] bool wants_room() const { return whole_window_->isChecked(); }

 Q_SIGNALS:
  void standalone_wanted(speedlab::ProgramKind kind);
  void room_wanted(bool wanted);
  /// `text` is a file to start from, for that workload.
  void copy_wanted(const std::string& workload, speedlab::Backend backend, const std::string& text);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QLayout* make_tools();
  [[nodiscard]] std::vector<const Variant*> chosen_variants() const;
  void fill_panes();
  void show_lab();

  const Session& session_;
  Plan plan_;
  const WorkloadCode* workload_ = nullptr;
  std::vector<const Variant*> picked_;  ///< In the table; empty leaves the choice to the plan.
  std::vector<const Variant*> shown_;
  CodeComparison* comparison_ = new CodeComparison(CodeComparison::Place::window);
  QLabel* missing_;
  QWidget* content_ = new QWidget;
  LabPage* lab_ = nullptr;  ///< Made when it is first needed.
  QCheckBox* three_ = new QCheckBox("Three files");
  QCheckBox* whole_window_ = new QCheckBox("Whole window");
  bool is_secret_ = false;
};

}  // namespace speedlab
