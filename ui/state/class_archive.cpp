#include "ui/state/class_archive.hpp"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStorageInfo>

#include "compute/marking/download_names.hpp"
#include "compute/marking/marking.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

QRegularExpression archive_ending() {
  return QRegularExpression(R"(\.(zip|tgz|tar(\.(gz|xz|bz2|zst))?)$)",
                            QRegularExpression::CaseInsensitiveOption);
}

/// Gives why it did not work, or nothing.
QString run_unpacker(const QString& archive, const QString& folder, const std::stop_token& stop) {
  constexpr qint64 most_bytes = qint64{4} << 30;
  const qint64 free_before = QStorageInfo(folder).bytesAvailable();
  QProcess tool;
  tool.setStandardInputFile(QProcess::nullDevice());
  if (archive.endsWith(".zip", Qt::CaseInsensitive)) {
    // Without a password, even an empty one, unzip would ask for one on the terminal.
    tool.start("unzip", {"-q", "-P", "", archive, "-d", folder});
  } else {
    tool.start("tar", {"--no-same-owner", "-xf", archive, "-C", folder});
  }
  if (!tool.waitForStarted()) return "The program " + tool.program() + " is not installed.";
  while (!tool.waitForFinished(100) && tool.state() != QProcess::NotRunning) {
    const bool is_too_large = free_before - QStorageInfo(folder).bytesAvailable() > most_bytes;
    if (!stop.stop_requested() && !is_too_large) continue;
    tool.kill();
    tool.waitForFinished();
    if (is_too_large) return "It holds over 4 GiB.";
    throw Interrupted();
  }
  if (tool.exitStatus() == QProcess::NormalExit && tool.exitCode() == 0) return {};
  const QString said = QString::fromUtf8(tool.readAllStandardError()).trimmed().section('\n', 0, 0);
  return "It may be damaged, or need a password. " +
         (said.isEmpty() ? said : QString("%1 says: “%2”").arg(tool.program(), said.left(200)));
}

}  // namespace

bool is_class_archive(const QString& path) {
  return path.contains(archive_ending()) && QFileInfo(path).isFile();
}

QString usual_marks_folder_for(const QString& submissions) {
  QString stem = submissions;
  if (is_class_archive(submissions)) stem.remove(archive_ending());
  return qt(usual_marks_folder(stem.toStdString()).string());
}

std::filesystem::path unpack_class_archive(const QString& archive, const QString& folder,
                                           const std::stop_token& stop) {
  const QString trouble = run_unpacker(QFileInfo(archive).absoluteFilePath(), folder, stop);
  if (!trouble.isEmpty()) {
    throw InputError(QString("Cannot unpack %1. %2\nUnpack it yourself, and choose the folder.")
                         .arg(archive, trouble.trimmed())
                         .toStdString());
  }
  QFileInfoList entries = QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot);
  entries.removeIf([](const QFileInfo& entry) { return entry.fileName() == "__MACOSX"; });
  // An archive of a folder holds that folder, which is no student.
  const bool is_wrapped = entries.size() == 1 && entries.front().isDir() &&
                          !entries.front().isSymLink() &&
                          !as_moodle_names_it(entries.front().fileName().toStdString());
  return (is_wrapped ? entries.front().filePath() : folder).toStdString();
}

}  // namespace speedlab
