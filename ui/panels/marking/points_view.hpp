#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBrowser>

#include <filesystem>
#include <functional>
#include <map>

#include "compute/marking/saved_marks.hpp"

namespace speedlab {

/// One student's points case by case, above the fields for the teacher's own points and comment.
class PointsView : public QWidget {
 public:
  /// `on_saved` gets the marks as they are after a change.
  explicit PointsView(std::function<void(const MarkingOutcome&)> on_saved);

  /// A gradebook without a title is still being marked, and cannot be changed.
  void show_student(const Mark& mark, const Gradebook& gradebook,
                    const std::filesystem::path& folder);

  /// Saves what was typed, if anything. What cannot be saved stays in that student's fields.
  void save_typed();

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  struct Typed {
    QString points;
    QString comment;

    bool operator==(const Typed&) const = default;
  };

  [[nodiscard]] Typed typed() const { return {points_->text(), comment_->toPlainText()}; }
  [[nodiscard]] std::filesystem::path key() const { return folder_ / student_; }
  void save();
  void refresh_button();

  std::function<void(const MarkingOutcome&)> on_saved_;
  std::filesystem::path folder_;
  std::string student_;
  Typed saved_;
  bool is_in_doubt_ = false;
  std::map<std::filesystem::path, Typed> unsaved_;  ///< By key().

  QLabel* title_;
  QLabel* out_of_;
  QTextBrowser* cases_ = new QTextBrowser;
  QLineEdit* points_ = new QLineEdit;
  QPlainTextEdit* comment_ = new QPlainTextEdit;
  QPushButton* save_ = new QPushButton;
};

}  // namespace speedlab
