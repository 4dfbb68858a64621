#pragma once

#include <QComboBox>
#include <QPlainTextEdit>

#include "compute/workloads/sources.hpp"
#include "ui/code/highlighter.hpp"

namespace speedlab {

/// One source file of a workload, under a box that chooses it.
class CodePane : public QWidget {
 public:
  explicit CodePane(int number);

  /// In a variant that a mistake spoils, `right` is the code to mark.
  void show_variant(const Workload& workload, const Variant* variant, const std::string& right);
  void zoom(int steps) { text_->zoomIn(steps); }

 protected:
  void changeEvent(QEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void show_source();
  void mark_and_scroll();

  std::vector<Source> sources_;
  std::string right_;
  QComboBox* chooser_;
  QPlainTextEdit* text_ = new QPlainTextEdit;
  Highlighter* highlighter_ = new Highlighter(text_->document());
};

}  // namespace speedlab
