#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTreeWidget>

#include "compute/formats/lab_json.hpp"
#include "compute/model/score.hpp"

namespace speedlab {

/// A lab's visible cases with a file's points, above the input and the fault of the chosen one.
class CasesPanel : public QWidget {
 public:
  CasesPanel();

  /// Without a score, it lists what each case is worth.
  void show_cases(const Lab& lab, const std::shared_ptr<const Score>& score);
  /// Puts a button beside the sum.
  void add_tool(QWidget* tool) { top_->addWidget(tool); }

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void fill();
  void add_case(const LabCase& one);
  [[nodiscard]] QString remarks() const;

  Lab lab_;
  LabDescription described_;
  std::shared_ptr<const Score> score_;
  QHBoxLayout* top_ = new QHBoxLayout;
  QLabel* sum_;
  QLabel* remarks_;
  QTreeWidget* list_ = new QTreeWidget;
  QPlainTextEdit* why_ = new QPlainTextEdit;
};

}  // namespace speedlab
