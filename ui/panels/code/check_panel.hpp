#pragma once

#include <QComboBox>
#include <QPushButton>

#include "compute/model/check.hpp"
#include "ui/charts/chart_view.hpp"

namespace speedlab {

/// A check's findings and counted lines, one at a time, each with its picture.
class CheckPanel : public QWidget {
  Q_OBJECT

 public:
  /// `name` ends the object names of its parts.
  explicit CheckPanel(const QString& name);

  /// Starts on the first finding, or else on the first slow line.
  void show_check(const CheckReport& report);

  /// Turns to that line of the file, if it has an entry. Lines count from 1.
  void choose_line(int line);

 Q_SIGNALS:
  void line_chosen(int line);
  void export_wanted(const speedlab::Chart& chart);

 private:
  struct Entry {
    int line;  ///< 0 for none, and in a header.
    int other_line;
    Chart chart;
  };

  void add(const std::string& label, Entry entry);

  std::vector<Entry> entries_;
  QComboBox* choice_ = new QComboBox;
  ChartView* picture_;
};

}  // namespace speedlab
