#pragma once

#include <QScrollArea>

#include <QGridLayout>
#include <QPushButton>
#include <functional>
#include <optional>

#include "compute/model/workload.hpp"
#include "ui/panels/lab/edited_lab.hpp"

namespace speedlab {

/// Opens a file of the lab in Code, by its name in the folder. Lines count from 1, and 0 is none.
using ShowLabLine = std::function<void(const QString& name, int line)>;

/// A row for each piece of a lab's code, with a button that opens it or makes it from an outline.
class LabFilesPage : public QScrollArea {
 public:
  LabFilesPage(EditedLab& lab, ShowLabLine show_line);

  /// Outlines need the workload, which a lab with a mistake does not have.
  void show_files(const std::optional<Workload>& workload);

 private:
  struct Row {
    QString id;
    QString file;
    QString function;  ///< If the row is for one function of the file.
    QString purpose;
    std::function<std::string()> outline;
  };

  [[nodiscard]] std::vector<Row> rows() const;
  [[nodiscard]] std::string starter_outline(Backend backend) const;
  void add_row(const Row& row);
  void add_solution_button();
  void add_solution(Backend backend);

  EditedLab& lab_;
  ShowLabLine show_line_;
  std::optional<Workload> workload_;
  QGridLayout* grid_ = nullptr;
};

}  // namespace speedlab
