#pragma once

#include <QComboBox>

#include <memory>

#include "ui/panels/code/checked_code.hpp"

namespace speedlab {

/// The files that a report holds, to read and to save, but never to run.
class StoredCode : public QWidget {
  Q_OBJECT

 public:
  StoredCode();

  void show_report(std::shared_ptr<const Report> report);
  /// Turns to the text that this job ran, at its first error.
  void show_job(const Job& job);

 Q_SIGNALS:
  void save_wanted(const QString& name, const std::string& text);

 private:
  struct Entry {
    QString name;
    const std::string* text;
    const CodeFile* file = nullptr;  ///< Null for a header, and for lab.json.
  };

  void add_file(const CodeFile& file);
  void show_entry();

  std::shared_ptr<const Report> report_;
  std::vector<Entry> entries_;  ///< They point into the report.
  QComboBox* chooser_;
  CheckedCode* code_ = nullptr;  ///< Made when it is first needed.
};

}  // namespace speedlab
