#pragma once

#include <QListWidget>
#include <QPushButton>

#include "compute/model/check.hpp"
#include "ui/charts/chart_view.hpp"

namespace speedlab {

/// A list of what a check or a run found in a file, above the picture of the chosen entry.
class CheckPanel : public QWidget {
  Q_OBJECT

 public:
  /// `name` ends the object names of its parts.
  explicit CheckPanel(const QString& name);

  /// Starts on the first finding, or else on the first slow line.
  void show_check(const CheckReport& report);
  /// What the compiler and the checkers said of `file` in a run.
  void show_diagnostics(const std::string& file, const std::vector<Diagnostic>& diagnostics,
                        const std::optional<ShownCall>& failing);
  void clear();

  /// The faults, warnings and slow lines in the list.
  [[nodiscard]] int finding_count() const { return finding_count_; }

  /// Turns to that line of the file, if it has an entry. Lines count from 1.
  void choose_line(int line);
  /// Jumps to the next entry that has a line, and round the list's end.
  void choose_next();

 Q_SIGNALS:
  /// `header` is empty for the file itself. The user who `wants_to_edit` leaves the list.
  void line_chosen(const QString& header, int line, bool wants_to_edit);
  void export_wanted(const speedlab::Chart& chart);

 private:
  enum class Weight { fault, warning, note };

  struct Entry {
    Weight weight;
    std::string header;
    int line;  ///< 0 for none, like the next.
    int other_line;
    Chart chart;
  };

  void add(const std::string& label, Entry entry);
  void add_diagnostics(const std::string& file, const std::vector<Diagnostic>& diagnostics,
                       const ShownCall* failing = nullptr);
  void show_row(int row);
  void jump(bool wants_to_edit);

  std::vector<Entry> entries_;
  int finding_count_ = 0;
  bool is_following_ = false;  ///< The row is changing to follow the editor, not to lead it.
  QListWidget* list_ = new QListWidget;
  QPushButton* save_ = new QPushButton("Export PNG…");
  ChartView* picture_;
};

}  // namespace speedlab
