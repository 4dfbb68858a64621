#include "ui/window/file_saver.hpp"

#include <QMessageBox>
#include <QPushButton>

#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

FileSaver::FileSaver(OpenFiles& files, QWidget& window, QSettings& settings,
                     std::function<void(const QString&)> show_file)
    : files_(files), window_(window), settings_(settings), show_file_(std::move(show_file)) {}

bool FileSaver::save_all(const Need& is_needed) {
  bool all_saved = true;
  for (const OpenFile& file : files_.all()) {
    const bool needed = is_needed(file);
    if (!needed && !file.is_unsaved()) continue;
    try {
      files_.save(file.path);
    } catch (const std::exception& error) {
      if (!needed || !std::exchange(all_saved, false)) continue;
      if (!file.is_unsaved()) {
        show_error(&window_, qt(error.what()));  // It could not be read.
        continue;
      }
      offer_other_ways(file.path, qt(error.what()),
                       [this, path = file.path] { files_.discard(path); });
    }
  }
  return all_saved;
}

void FileSaver::save_as(const QString& path) {
  if (files_.find(path) == nullptr) return;
  const QFileInfo file(path);
  const std::string suffix = file.suffix().isEmpty() ? "h" : file.suffix().toStdString();
  const QString copy = ask_file_to_save(&window_, settings_, "my-" + file.completeBaseName(),
                                        {"your own file", suffix.c_str()});
  if (!copy.isEmpty()) show_file_(files_.save_as(path, copy));
}

void FileSaver::close(const QString& path) {
  const OpenFile* file = files_.find(path);
  if (file == nullptr) return;
  const auto close_now = [this, path] { files_.close(path); };
  if (!file->is_unsaved()) {
    close_now();
    return;
  }
  const auto save_and_close = [this, path, close_now] {
    try {
      files_.save(path);
      close_now();
    } catch (const std::exception& error) {
      offer_other_ways(path, qt(error.what()), close_now);
    }
  };
  ask("Save your changes to " + file->name() + " before it closes?",
      {{"save-file", "&Save", false, save_and_close},
       {"discard-changes", "&Discard Changes", true, close_now}});
}

void FileSaver::offer_other_ways(const QString& path, const QString& cause,
                                 const std::function<void()>& discard) {
  ask("Your changes to " + QFileInfo(path).fileName() + " are not saved.\n\n" + cause,
      {{"save-file-as", "Save &As…", false, [this, path] { save_as(path); }},
       {"discard-changes", "&Discard Changes", true, discard}});
}

void FileSaver::ask(const QString& question, const std::vector<Answer>& answers) {
  auto* box =
      new QMessageBox(QMessageBox::Question, "Speedlab", question, QMessageBox::Cancel, &window_);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  for (const Answer& answer : answers) {
    QPushButton* button = box->addButton(
        answer.title, answer.loses_text ? QMessageBox::DestructiveRole : QMessageBox::AcceptRole);
    button->setObjectName(answer.name);
    if (!answer.loses_text) box->setDefaultButton(button);
    // Queued, so that the box is gone before another dialog opens.
    connect(
        button, &QPushButton::clicked, this,
        [this, act = answer.act] { showing_errors(&window_, act); }, Qt::QueuedConnection);
  }
  box->open();
}

}  // namespace speedlab
