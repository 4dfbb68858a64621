#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

#include "ui/panels/marking/marks_view.hpp"
#include "ui/state/marking_run.hpp"

namespace speedlab {

/// Marks a class with the form's plan. It is modal, and stays until its marking has ended, so that
/// the window can time nothing meanwhile.
class MarkingDialog : public QDialog {
 public:
  MarkingDialog(QWidget* parent, Session& session, QSettings& settings, const Plan& plan,
                std::vector<std::string> flags, std::optional<Launcher> launcher,
                const QString& lab_place);

  void reject() override;

 private:
  void add_folder_row(QFormLayout& form, const QString& title, QLineEdit* line);
  QLayout* make_buttons();
  void connect_marking();
  void start();
  void show_outcome(const MarkingOutcome& outcome);
  void show_end(const QString& state);
  void refresh();
  void open_feedback();
  void export_leaderboard();

  QSettings& settings_;
  Marking marking_;
  std::optional<Launcher> launcher_;
  std::filesystem::path published_;  ///< The folder of the marks on show, once it has them.
  bool closes_at_end_ = false;
  MarkingRun run_;

  QWidget* fields_ = new QWidget;
  QLineEdit* submissions_ = new QLineEdit;
  QLineEdit* folder_ = new QLineEdit;
  QCheckBox* hide_names_ = new QCheckBox("&Hide names in the leaderboard");
  QCheckBox* no_sandbox_ = new QCheckBox("Go on &without a sandbox");
  QComboBox* names_ = new QComboBox;  ///< Shown once a marking has asked, like the next.
  QComboBox* subfolders_ = new QComboBox;
  QLabel* state_;
  MarksView* marks_ = new MarksView;
  QPushButton* start_ = new QPushButton;
  QPushButton* feedback_ = new QPushButton("Open &feedback");
  QPushButton* open_folder_ = new QPushButton("&Open marks folder");
  QPushButton* export_ = new QPushButton("&Export leaderboard…");
};

}  // namespace speedlab
