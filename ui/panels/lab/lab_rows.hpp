// What the form's tables show of lab.json, and how what is typed into a cell goes back.
#pragma once

#include <QStringList>

#include <vector>

#include "ui/panels/lab/lab_tree.hpp"

namespace speedlab {

struct LabColumn {
  enum class Kind {
    text,     ///< Each key that is typed changes the lab.
    name,     ///< It changes the lab only once it is whole.
    choice,   ///< One of `choices`.
    offered,  ///< One of `choices`, or any other text.
    tick      ///< Its text is empty where there is no tick.
  };

  QString title;
  QString help;
  int letters = 0;  ///< Its width. A column with none shares the room that is left.
  Kind kind = Kind::text;
  /// The fields whose mistakes are this cell's.
  std::function<std::vector<std::string>(int row)> paths;
  std::function<QString(int row)> get;
  /// Throws InputError for text that lab.json cannot hold.
  std::function<void(int row, const QString& typed)> set;
  QString placeholder{};  ///< What an empty cell stands for.
  QStringList choices{};
  std::function<bool(int row)> applies = nullptr;
};

struct LabRows {
  std::string key;  ///< Of the list or the object that holds them.
  QString title;
  QString noun;
  QString hint;
  std::vector<LabColumn> columns;
  /// Adds one that is free of mistakes, and gives its row.
  std::function<int()> add;
};

// The tree must outlive what these return.
LabRows size_rows(LabTree& tree);
LabRows setting_rows(LabTree& tree);
LabRows parameter_rows(LabTree& tree);
LabRows case_rows(LabTree& tree);

}  // namespace speedlab
