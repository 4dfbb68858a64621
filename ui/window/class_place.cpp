#include "ui/window/class_place.hpp"

#include "compute/code/starters.hpp"
#include "compute/formats/code_text.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/marking/marking_dialog.hpp"

namespace speedlab {

ClassPlace::ClassPlace(const WindowParts& parts, CodeActions& code) : parts_(parts), code_(code) {}

void ClassPlace::fill_menu(QMenu& menu) {
  const auto add = [this](QMenu& to, const QString& name, const QString& title,
                          const std::function<void()>& act) {
    QAction* action =
        to.addAction(title, this, [this, act] { showing_errors(&parts_.window, act); });
    action->setObjectName(name);
    return action;
  };
  add(menu, "new-lab", "&New Lab…", [this] { code_.new_lab(); });
  add(menu, "open-lab", "Open &Lab…", [this] {
    const QString folder = ask_folder(&parts_.window, parts_.settings, "Choose a lab's folder");
    if (!folder.isEmpty()) code_.open_lab(folder);
  });
  QMenu& examples = *menu.addMenu("&Example Labs");
  const std::map<std::string, QString> titles{
      {"saxpy", "SAXPY"}, {"pi", "π by Integration"}, {"n-body", "N-Body"}};
  for (const std::string& name : example_lab_names()) {
    add(examples, qt("example-" + name), titles.contains(name) ? titles.at(name) : qt(name),
        [this, name] { code_.open_lab(qt(name)); });
  }
  add(menu, "close-lab", "Close La&b", [this] { code_.close_lab(); });
  menu.addSeparator();
  QAction* marking = add(menu, "mark-class", "&Mark a Class…", [this] { mark(); });
  const auto refresh = [this, marking] { marking->setEnabled(!parts_.controller.is_running()); };
  connect(&parts_.controller, &RunController::started, marking, refresh);
  connect(&parts_.controller, &RunController::tracing, marking, refresh);
  connect(&parts_.controller, &RunController::finished, marking, refresh);
}

void ClassPlace::end_marking() const { delete parts_.window.findChild<QDialog*>("marking-dialog"); }

bool ClassPlace::is_marking() const {
  return parts_.window.findChild<QDialog*>("marking-dialog", Qt::FindDirectChildrenOnly) != nullptr;
}

void ClassPlace::mark() {
  if (parts_.controller.is_running() || is_marking() || !code_.prepare_run(false)) return;
  const std::optional<Plan> plan = parts_.form.submit();
  if (!plan) return;
  if (plan->sizes.size() > 1 || plan->threads.size() > 1 || plan->blocks.size() > 1)
    throw InputError("Marking takes one size, one thread count and one block from the form.");
  const bool shows_flags = std::ranges::any_of(parts_.files.all(), &OpenFile::can_race);
  auto* dialog =
      new MarkingDialog(&parts_.window, parts_.controller.session(), parts_.settings, *plan,
                        parse_flags(shows_flags ? parts_.files.flags().toStdString() : ""),
                        parts_.controller.launcher(), code_.lab_place());
  connect(dialog, &QDialog::finished, dialog, [dialog] {
    dialog->setObjectName("");
    dialog->deleteLater();
  });
  dialog->show();
}

}  // namespace speedlab
