// How the lab's editor joins the Class place.
#include "ui/panels/code/code_editor.hpp"
#include "ui/panels/lab/lab_editor.hpp"
#include "ui/panels/marking/class_page.hpp"
#include "ui/window/class_place.hpp"

namespace speedlab {

LabEditor& ClassPlace::editor() {
  if (editor_ != nullptr) return *editor_;
  const auto show_code = [this](const QString& path, int line) {
    const QString opened = parts_.files.open(path);
    const std::optional<Lab>& lab = code_.tasks().lab;
    if (lab) parts_.files.set_workload(opened, QString::fromStdString(lab->id));
    code_.place().show_file(opened);
    CodeEditor* code = code_.place().editor_in_sight();
    if (code != nullptr && line > 0) code->go_to_line(line - 1);
  };
  editor_ = new LabEditor(parts_.controller, parts_.files, parts_.settings,
                          {.leave = [this] { show_marking(); },
                           .open_lab = [this](const QString& folder) { open_lab(folder); },
                           .show_code = show_code,
                           .save_files = [this] { return code_.save_every_file(); },
                           .began = [this](const QString& title) { show_notice(title); }});
  parts_.places.layout_of(WindowPlace::marking).addWidget(editor_);
  return *editor_;
}

void ClassPlace::edit_lab() {
  if (code_.lab_place().isEmpty())
    throw InputError("No lab is open. Choose New Lab, Open Lab or one of the examples.");
  page().hide();
  editor().show();
  parts_.places.show_place(WindowPlace::marking);
  offer_lab();
  if (!parts_.controller.is_marking()) page_->problem().choose_lab();
}

void ClassPlace::show_marking() {
  if (editor_ != nullptr) editor_->hide();
  page().show();
  parts_.places.show_place(WindowPlace::marking);
  offer_lab();
}

void ClassPlace::follow_lab_in_editor() {
  if (editor_ == nullptr) return;
  if (code_.lab_place().isEmpty()) {
    editor_->cancel();
    editor_->hide();
    page_->show();
  } else if (!editor_->isHidden()) {
    editor_->show_lab(code_.lab_place());
  }
}

}  // namespace speedlab
