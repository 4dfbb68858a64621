#pragma once

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>

#include <thread>

#include "compute/marking/uploads/uploads.hpp"
#include "ui/common/mailbox.hpp"

namespace speedlab {

/// Fills Moodle's worksheet or Canvas's export in with finished marks. It runs no code.
class UploadDialog : public QDialog {
 public:
  /// `on_written` gets the marks, in which a worksheet may have made some students late.
  UploadDialog(QWidget* parent, QSettings& settings, std::filesystem::path folder,
               std::function<void(const Gradebook&)> on_written);

  void reject() override;

 private:
  void read_sheet();
  void write();
  void show_written(const MarkingOutcome& outcome);
  void set_busy(bool is_busy);

  std::filesystem::path folder_;
  std::function<void(const Gradebook&)> on_written_;
  bool is_busy_ = false;
  QLineEdit* file_ = new QLineEdit;
  QPushButton* browse_ = new QPushButton("&Choose…");
  QLabel* column_label_ = new QLabel("&Grades go to");
  QComboBox* column_ = new QComboBox;  ///< Shown where the file leaves a doubt.
  QPlainTextEdit* words_ = new QPlainTextEdit;
  QPushButton* write_ = new QPushButton("&Write files");
  Mailbox mailbox_;
  std::jthread worker_;  ///< It posts to this object, so it comes last.
};

}  // namespace speedlab
