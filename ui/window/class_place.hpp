#pragma once

#include <QLabel>

#include "ui/window/code_actions.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

class ClassPage;
class LabEditor;

/// A teacher's labs, marking and gradebook.
class ClassPlace : public QObject {
 public:
  ClassPlace(const WindowParts& parts, CodeActions& code);

  void fill_menu(QMenu& menu);

  /// Before the window closes. What has been marked is written by the time the page is deleted.
  void end_marking() const;

 private:
  /// It is made when it is first needed.
  ClassPage& page();
  void show_notice(const QString& progress);
  void offer_lab();
  void open_lab(const QString& place);
  void mark();

  // In class_place_lab.cpp. The place shows either the page or the lab's editor.
  LabEditor& editor();
  void edit_lab();
  void show_marking();
  void follow_lab_in_editor();

  const WindowParts& parts_;
  CodeActions& code_;
  QList<QAction*> tools_;  ///< Those of the menu that are buttons on the page too.
  ClassPage* page_ = nullptr;
  LabEditor* editor_ = nullptr;
  QLabel* notice_ = nullptr;  ///< In the status bar, during a marking.
};

}  // namespace speedlab
