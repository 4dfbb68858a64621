#include "ui/panels/history/unsaved_question.hpp"

#include <QMessageBox>
#include <QPushButton>

#include "compute/base/quantities.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

void ask_about_unsaved_runs(QWidget& window, HistoryStore& store, QSettings& settings) {
  const QString text = "Closing now would lose " + qt(count_of(store.unwritten_count(), "run")) +
                       " that the history could not save.\n\n" + store.last_failure();
  auto* box = new QMessageBox(QMessageBox::Warning, "Speedlab", text, QMessageBox::Cancel, &window);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  const auto offer = [&](const char* name, const QString& title, QMessageBox::ButtonRole role,
                         const std::function<void()>& answer) {
    QPushButton* button = box->addButton(title, role);
    button->setObjectName(name);
    // Queued, so that the box is gone before another dialog opens.
    QObject::connect(
        button, &QPushButton::clicked, &window,
        [&window, answer] { showing_errors(&window, answer); }, Qt::QueuedConnection);
    return button;
  };
  box->setDefaultButton(
      offer("save-again", "&Try Again", QMessageBox::AcceptRole, [&] { window.close(); }));
  offer("save-elsewhere", "&Save Elsewhere…", QMessageBox::AcceptRole, [&] {
    const QString folder = ask_folder(&window, settings, "Choose a folder for the unsaved runs");
    if (folder.isEmpty()) return;
    store.copy_unwritten_to(folder.toStdString());
    store.forget_unwritten();
    window.close();
  });
  offer("discard-runs", "Close &Without Saving", QMessageBox::DestructiveRole, [&] {
    store.forget_unwritten();
    window.close();
  });
  box->open();
}

}  // namespace speedlab
