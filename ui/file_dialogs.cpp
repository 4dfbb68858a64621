#include "ui/file_dialogs.hpp"

#include <QFileDialog>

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

}  // namespace

QString ask_folder(QWidget* parent, QSettings& settings, const QString& title) {
  QFileDialog dialog(parent, title, settings.value(last_folder_key).toString());
  dialog.setFileMode(QFileDialog::Directory);
  dialog.setOption(QFileDialog::ShowDirsOnly);
  return file_chosen_in(dialog, settings);
}

QString ask_file_to_open(QWidget* parent, QSettings& settings, const QString& title,
                         FileKind kind) {
  QFileDialog dialog(parent, title, settings.value(last_folder_key).toString(),
                     name_filter(kind) + ";;All files (*)");
  dialog.setFileMode(QFileDialog::ExistingFile);
  return file_chosen_in(dialog, settings);
}

QString ask_file_to_save(QWidget* parent, QSettings& settings, const QString& stem, FileKind kind) {
  QFileDialog dialog(parent, QString("Save as ") + kind.title,
                     settings.value(last_folder_key).toString(), name_filter(kind));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(kind.suffix);
  dialog.selectFile(stem + "." + kind.suffix);
  return file_chosen_in(dialog, settings);
}

}  // namespace speedlab
