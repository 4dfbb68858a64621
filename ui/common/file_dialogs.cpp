#include "ui/common/file_dialogs.hpp"

#include <QFileDialog>
#include <QMessageBox>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "ui/common/messages.hpp"

namespace speedlab {
namespace {

constexpr const char* last_folder_key = "window/folder";

QString name_filter(FileKind kind) { return QString("%1 (*.%2)").arg(kind.title, kind.suffix); }

QString file_chosen_in(QFileDialog& dialog, QSettings& settings) {
  if (dialog.exec() != QDialog::Accepted) return {};
  const QString path = dialog.selectedFiles().value(0);
  const QDir folder = QFileInfo(path).absoluteDir();
  if (folder.exists()) settings.setValue(last_folder_key, folder.path());
  return path;
}

/// "size 1.5M" becomes "size 1.5M.png", and a lesson's "mine.json" becomes "mine.lesson.json".
QString with_suffix(QString path, FileKind kind) {
  const QString suffix = QString(".") + kind.suffix;
  for (const QString& part : suffix.split('.')) {
    if (path.endsWith('.' + part, Qt::CaseInsensitive)) path.chop(part.size() + 1);
  }
  return path + suffix;
}

bool may_replace(QWidget* parent, const QString& path) {
  QMessageBox box(QMessageBox::Warning, "Speedlab",
                  QFileInfo(path).fileName() + " already exists. Do you want to replace it?",
                  QMessageBox::Yes | QMessageBox::No, parent);
  box.setTextFormat(Qt::PlainText);
  box.setDefaultButton(QMessageBox::No);
  return box.exec() == QMessageBox::Yes;
}

bool spares_inputs(QWidget* parent, const QString& path, FileKind kind) {
  try {
    input_files_of(parent).require_spared(path.toStdString(), kind.saves);
    return true;
  } catch (const InputError& error) {
    show_error(parent, QString::fromUtf8(error.what()));
    return false;
  }
}

}  // namespace

InputFiles input_files_of(const QWidget* widget) {
  for (; widget != nullptr; widget = widget->parentWidget()) {
    if (const auto* reader = dynamic_cast<const FileReader*>(widget)) return reader->input_files();
  }
  return {};
}

bool is_named_as(const QString& path, FileKind kind) {
  return path.endsWith(QString(".") + kind.suffix, Qt::CaseInsensitive);
}

QString ask_folder(QWidget* parent, QSettings& settings, const QString& title) {
  QFileDialog dialog(parent, title, settings.value(last_folder_key).toString());
  dialog.setFileMode(QFileDialog::Directory);
  dialog.setOption(QFileDialog::ShowDirsOnly);
  return file_chosen_in(dialog, settings);
}

QString ask_new_folder(QWidget* parent, QSettings& settings, const QString& title,
                       const QString& name) {
  QFileDialog dialog(parent, title, settings.value(last_folder_key).toString());
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setOptions(QFileDialog::ShowDirsOnly | QFileDialog::DontConfirmOverwrite);
  dialog.setLabelText(QFileDialog::FileName, "Folder &name:");
  dialog.selectFile(name);
  return file_chosen_in(dialog, settings);
}

QString ask_image_to_open(QWidget* parent, QSettings& settings) {
  return ask_file_to_open(parent, settings, "Choose an image to blur",
                          {"Images", "png *.jpg *.jpeg *.bmp"});
}

QString ask_file_to_open(QWidget* parent, QSettings& settings, const QString& title,
                         FileKind kind) {
  QFileDialog dialog(parent, title, settings.value(last_folder_key).toString(),
                     name_filter(kind) + ";;All files (*)");
  dialog.setFileMode(QFileDialog::ExistingFile);
  return file_chosen_in(dialog, settings);
}

QString ask_file_to_save(QWidget* parent, QSettings& settings, const QString& stem, FileKind kind,
                         const std::vector<FileKind>& others) {
  QFileDialog dialog(parent, QString("Save as ") + kind.title,
                     settings.value(last_folder_key).toString(), name_filter(kind));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(kind.suffix);
  dialog.selectFile(stem + "." + kind.suffix);
  while (true) {
    const QString typed = file_chosen_in(dialog, settings);
    if (typed.isEmpty()) return {};
    const auto fits = [&](FileKind one) { return is_named_as(typed, one); };
    QString path =
        fits(kind) || std::ranges::any_of(others, fits) ? typed : with_suffix(typed, kind);
    if (!spares_inputs(parent, path, kind)) return {};
    // The dialog takes any dot for the start of a suffix, and has not asked about a longer name.
    if (path == typed || !QFileInfo::exists(path) || may_replace(parent, path)) return path;
  }
}

}  // namespace speedlab
