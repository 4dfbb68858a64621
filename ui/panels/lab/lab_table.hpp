#pragma once

#include <QHBoxLayout>
#include <QTableView>
#include <QToolButton>

#include "compute/formats/field_error.hpp"
#include "ui/panels/lab/lab_note.hpp"
#include "ui/panels/lab/lab_table_model.hpp"

namespace speedlab {

/// One of the form's tables, with its buttons above it, and its hint or its mistake below.
class LabTable : public QWidget {
 public:
  LabTable(LabDraft& draft, const LabRows& rows);

  /// Call it when the draft has been read anew.
  void reload();
  /// Marks the mistake's cell, if it is in this table, and says whether it is. Null clears it.
  bool show_mistake(const FieldError* mistake);

 private:
  void set_up_view();
  QToolButton* add_button(const QString& verb, const QString& name, const char* icon,
                          const std::function<void()>& act);
  void add_row();
  void remove_row();
  void move_row(int step);
  /// Ends any typing in a cell, makes the change, and goes to the row that it gives.
  void rearrange(const std::function<int()>& change);
  void enable_buttons();

  LabDraft& draft_;
  QTableView* view_ = new QTableView;
  LabTableModel* model_;
  LabNote* note_;
  QHBoxLayout* heading_ = new QHBoxLayout;
  QToolButton* add_ = nullptr;
  QToolButton* remove_ = nullptr;
  QToolButton* up_ = nullptr;
  QToolButton* down_ = nullptr;
};

}  // namespace speedlab
