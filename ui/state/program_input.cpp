#include "ui/state/program_input.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QProcess>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"

namespace speedlab {
namespace {

/// These keys are stored on users' disks: never rename one. A key cannot hold a path's slashes.
QString program_key(const QString& source) {
  return "program_input/" +
         QCryptographicHash::hash(source.toUtf8(), QCryptographicHash::Sha1).toHex();
}

std::filesystem::path path_beside(const QString& source, const QString& typed) {
  return QDir::cleanPath(QFileInfo(source).dir().absoluteFilePath(typed)).toStdString();
}

}  // namespace

ProgramInput ProgramInput::recall(QSettings& settings, const QString& source) {
  const QStringList stored = settings.value(program_key(source)).toStringList();
  return {source, stored.value(0), stored.value(1), stored.value(2)};
}

void ProgramInput::remember(QSettings& settings) const {
  settings.remove(program_key(source));
  if (!is_empty())
    settings.setValue(program_key(source), QStringList{arguments, input_file, other_files});
}

std::vector<std::filesystem::path> ProgramInput::files() const {
  std::vector<std::filesystem::path> all{source.toStdString()};
  for (const QString& typed : QProcess::splitCommand(other_files))
    all.push_back(path_beside(source, typed));
  return all;
}

Invocation ProgramInput::invocation(const std::filesystem::path& own_folder) const {
  Invocation run{.own_folder = own_folder, .typed_in = path_beside(source, ".")};
  for (const QString& typed : QProcess::splitCommand(arguments))
    run.arguments.push_back(typed.toStdString());
  if (input_file.isEmpty()) return run;
  run.input = path_beside(source, input_file);
  std::error_code missing;
  if (!std::filesystem::is_regular_file(run.input, missing)) {
    throw InputError("There is no file " + one_line(run.input.string()) +
                     " for the program's standard input. Choose another under Input.");
  }
  return run;
}

}  // namespace speedlab
