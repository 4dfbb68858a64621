#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>

#include <array>

#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// Any two texts of a file side by side, with the lines marked that only one of them has.
class AttemptDiff : public QDialog {
 public:
  struct Version {
    QString title;
    QString text;
  };

  /// `left` and `right` are the positions of the two to start on.
  AttemptDiff(QWidget* parent, std::vector<Version> versions, int left, int right);

 private:
  void show_difference();

  std::vector<Version> versions_;
  std::array<QComboBox*, 2> choosers_{};
  std::array<CodeEditor*, 2> editors_{};
  QLabel* summary_ = new QLabel;
};

}  // namespace speedlab
