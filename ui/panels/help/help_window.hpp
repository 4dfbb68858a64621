#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTreeWidget>

#include "ui/panels/help/manual_text.hpp"
#include "ui/panels/help/manual_view.hpp"

namespace speedlab {

/// The manual, in a window of its own: the contents or a search's hits, and beside them a page.
class HelpWindow : public QWidget {
 public:
  explicit HelpWindow(QWidget* parent);

  /// Comes to the front, at a page with any heading's anchor: "glossary.md#block".
  void open(const QString& address);

 private:
  struct Visit {
    QString address;
    int scrolled = 0;
  };

  QLayout* make_tools();
  void fill_contents();
  void go_to(const QString& address, const QStringList& words = {});
  void step(int by);
  void show_visit(const QStringList& words);
  void follow(const QUrl& link);
  void search();
  [[nodiscard]] QStringList sought_words() const;

  std::vector<ManualSection> sections_ = manual_sections();
  std::vector<Visit> visits_;
  int visit_ = -1;
  QAction* back_ = nullptr;
  QAction* forward_ = nullptr;
  QLineEdit* query_ = new QLineEdit;
  QLabel* count_ = new QLabel;
  QTreeWidget* contents_ = new QTreeWidget;
  QListWidget* hits_ = new QListWidget;
  ManualView* view_ = new ManualView;
};

}  // namespace speedlab
