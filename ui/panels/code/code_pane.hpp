#pragma once

#include <QComboBox>
#include <QToolButton>

#include "compute/workloads/sources.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// One source file of a workload, under a box that chooses it.
class CodePane : public QWidget {
  Q_OBJECT

 public:
  /// `name` starts the object names of its parts.
  CodePane(const QString& name, int number);

  /// Offers the workload's files, and shows the variant's. One `to_guess` has no comments, and as a
  /// mistake no title.
  void show_variant(const WorkloadCode& workload, const Variant& variant, bool to_guess);
  void show_same_as(const CodePane& other);

  /// Leaves the mouse and the keys to the projector.
  void make_passive();
  void offer_why() { why_->show(); }

  [[nodiscard]] const Source& source() const { return sources_.at(chooser_->currentIndex()); }
  [[nodiscard]] bool is_to_guess() const { return to_guess_; }
  [[nodiscard]] CodeEditor& editor() const { return *editor_; }

  /// Each line's code, without its indent and comment. Speedlab's own line is left empty.
  [[nodiscard]] const QStringList& code_lines() const { return code_lines_; }

  /// Takes off every mark but the dimming of Speedlab's own line.
  void reset_marks();

 Q_SIGNALS:
  /// The user has turned to another file.
  void chosen();
  void copy_wanted(const speedlab::Variant& variant);
  void why_wanted(const speedlab::Variant& variant);

 private:
  void offer(std::vector<Source> sources, int shown);
  void show_source();

  std::vector<Source> sources_;
  bool to_guess_ = false;
  QStringList code_lines_;
  std::vector<int> own_lines_;
  QComboBox* chooser_;
  QToolButton* copy_ = new QToolButton;
  QToolButton* edit_ = new QToolButton;
  QToolButton* why_ = new QToolButton;
  CodeEditor* editor_ = new CodeEditor;
};

}  // namespace speedlab
