#include "ui/state/open_files.hpp"

#include <QCryptographicHash>
#include <QDir>

#include <algorithm>
#include <utility>

#include "compute/base/digest.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/platform/system.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

// These keys are stored on users' disks: never rename one.
constexpr const char* open_files_key = "code_files";
constexpr const char* code_flags_key = "code/flags";

/// A key cannot hold a path's slashes.
QString key_of_file(const QString& group, const QString& path) {
  return group + "/" + QCryptographicHash::hash(path.toUtf8(), QCryptographicHash::Sha1).toHex();
}

QString file_workload_key(const QString& path) { return key_of_file("file_workload", path); }
QString file_passed_key(const QString& path) { return key_of_file("file_passed", path); }

QString digest_of_judged(const CodeFile& code, const QString& workload) {
  Digest digest;
  digest.add(workload.toStdString());
  digest.add(code.source);
  for (const auto& [path, text] : code.headers) digest.add(text);
  return QString::number(digest.value(), 16);
}

bool is_racing_file(const QFileInfo& file) {
  const bool is_of_lab =
      QStringList{"reference.cpp", "tests.cpp", "driver.cpp", "driver.c", "driver.cu"}.contains(
          file.fileName()) &&
      file.dir().exists("lab.json");
  return !is_of_lab && language_of(file.fileName().toStdString());
}

/// With the line endings and the byte-order mark of the bytes that it replaces.
std::string in_style_of(const std::string& old_bytes, const std::string& text) {
  constexpr const char* mark = "\xEF\xBB\xBF";
  QByteArray bytes = QByteArray::fromStdString(text);
  if (old_bytes.find("\r\n") != std::string::npos)
    bytes.replace("\r\n", "\n").replace("\n", "\r\n");
  return (old_bytes.starts_with(mark) ? mark : "") + bytes.toStdString();
}

}  // namespace

OpenFiles::OpenFiles(QSettings& settings, const std::filesystem::path& drafts_folder)
    : settings_(settings),
      drafts_(drafts_folder, [this](const QString& message) { Q_EMIT failed(message); }),
      attempts_(drafts_folder.parent_path() / "attempts"),
      flags_(settings.value(code_flags_key).toStringList().join(',')) {
  // Editors save in several steps, so the file is read once they have had a moment.
  read_soon_.setSingleShot(true);
  read_soon_.setInterval(100);
  const auto read_soon = [this] {
    if (!read_soon_.isActive()) read_soon_.start();
  };
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, read_soon);
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, read_soon);
  connect(&read_soon_, &QTimer::timeout, this, &OpenFiles::follow_disk);
  draft_soon_.setSingleShot(true);
  draft_soon_.setInterval(500);
  connect(&draft_soon_, &QTimer::timeout, this, &OpenFiles::keep_drafts);
}

void OpenFiles::restore() {
  std::vector<std::pair<QString, QString>> stored;
  const int count = std::min(settings_.beginReadArray(open_files_key), 200);
  for (int index = 0; index < count; ++index) {
    settings_.setArrayIndex(index);
    stored.emplace_back(settings_.value("path").toString(),
                        settings_.value("ticked_for").toString());
  }
  settings_.endArray();
  for (const auto& [path, ticked_for] : stored) {
    if (!QFileInfo::exists(path) && !drafts_.find({path, "", "", ""})) continue;
    try {
      const QString opened = open(path);
      OpenFile& file = *std::ranges::find(files_, opened, &OpenFile::path);
      if (!file.can_race || ticked_for.isEmpty()) continue;
      file.ticked_for = ticked_for;
      remember_workload(file, ticked_for.section(' ', 0, 0));
    } catch (const std::exception& error) {
      Q_EMIT failed(qt(error.what()));
    }
  }
  if (!stored.empty()) announce();
}

const OpenFile* OpenFiles::find(const QString& path) const {
  const auto found = std::ranges::find(files_, path, &OpenFile::path);
  return found == files_.end() ? nullptr : &*found;
}

QString OpenFiles::open(const QString& path) {
  const QFileInfo info(path);
  QString whole = QDir::cleanPath(info.absoluteFilePath());
  if (find(whole) != nullptr) {
    follow_disk();
    return whole;
  }
  OpenFile file{whole, "", "", "", is_racing_file(info)};
  if (info.exists() || !drafts_.find(file)) {
    const std::filesystem::path place = whole.toStdString();
    file.text = file.saved = naming_file(place, [&] { return read_source(place); });
  }
  if (file.can_race) {
    QString solved = settings_.value(file_workload_key(whole)).toString();
    if (solved.isEmpty())
      solved = guess_workload ? guess_workload(file.text, workload()) : workload();
    give_workload(file, solved);
  }
  drafts_.recover(file);
  files_.push_back(std::move(file));
  announce();
  return whole;
}

void OpenFiles::follow_draft(OpenFile& file) {
  if (drafts_.follow(file)) Q_EMIT text_changed(file.path);
}

void OpenFiles::close(const QString& path) {
  const auto file = std::ranges::find(files_, path, &OpenFile::path);
  if (file == files_.end()) return;
  drafts_.drop(*file);
  files_.erase(file);
  announce();
}

void OpenFiles::discard(const QString& path) {
  if (const OpenFile* file = find(path)) edit(path, file->saved);
}

void OpenFiles::edit(const QString& path, const std::string& text) {
  const auto file = std::ranges::find(files_, path, &OpenFile::path);
  if (file == files_.end() || std::exchange(file->text, text) == text) return;
  if (!file->is_unsaved()) drafts_.drop(*file);
  if (!draft_soon_.isActive()) draft_soon_.start();
  Q_EMIT text_changed(path);
}

bool OpenFiles::keep_drafts() {
  draft_soon_.stop();
  try {
    for (OpenFile& file : files_) {
      if (!file.is_unsaved()) continue;
      follow_draft(file);
      drafts_.keep(file);
    }
    drafts_failed_ = false;
  } catch (const std::exception& error) {
    if (!std::exchange(drafts_failed_, true))
      Q_EMIT failed("Your unsaved text has no spare copy, so save it soon. " + qt(error.what()));
  }
  return !drafts_failed_;
}

void OpenFiles::read_again(OpenFile& file) {
  if (!QFileInfo::exists(file.path)) return;  // It may be back in a moment, by a rename.
  const std::filesystem::path place = file.path.toStdString();
  const std::string now = naming_file(place, [&] { return read_source(place); });
  if (now == file.saved) return;
  if (file.is_unsaved() && file.text != now) drafts_.set_aside(file.path, file.text);
  file.text = file.saved = now;
  drafts_.drop(file);
  Q_EMIT text_changed(file.path);
  Q_EMIT file_rewritten();
}

void OpenFiles::follow_disk() {
  watch();
  for (OpenFile& file : files_) {
    try {
      read_again(file);
    } catch (const std::exception&) {
      continue;  // The next save meets the same trouble, and tells of it.
    }
  }
}

void OpenFiles::save(const QString& path) {
  const auto found = std::ranges::find(files_, path, &OpenFile::path);
  if (found == files_.end()) return;
  OpenFile& file = *found;
  read_again(file);
  if (!file.is_unsaved()) return;
  follow_draft(file);
  require_writable(path.toStdString());
  const QFileInfo info(file.path);
  const std::string old_bytes =
      info.exists() ? read_file(file.path.toStdString(), CodeFile::most_mib, "source file") : "";
  if (as_utf8(old_bytes) != old_bytes) {
    const QString aside = write_beside(info, "original", old_bytes);
    Q_EMIT failed(
        QString("%1 was not in UTF-8, so some of its letters could not be kept. It is, as "
                "it was, in %2.")
            .arg(info.fileName(), aside));
  }
  write_file(file.path.toStdString(), in_style_of(old_bytes, file.text));
  file.saved = file.text;
  drafts_.drop(file);
  Q_EMIT text_changed(file.path);
  Q_EMIT file_rewritten();
}

QString OpenFiles::save_as(const QString& path, const QString& copy) {
  const OpenFile* file = find(path);
  if (file == nullptr) return {};
  write_file(copy.toStdString(), file->text);
  const bool was_ticked = is_ticked(*file);
  const QString solved = file->workload;
  QString opened = open(copy);
  if (opened == path) return opened;
  attempts_.copy(path, opened);
  close(path);
  if (!solved.isEmpty()) set_workload(opened, solved);
  tick(opened, was_ticked);
  return opened;
}

/// A rename over a file ends the watch on it, which the folder's watch then makes up for.
void OpenFiles::watch() {
  QStringList places;
  for (const OpenFile& file : files_) places << file.path << QFileInfo(file.path).path();
  places.removeDuplicates();
  const QStringList watched = watcher_.files() + watcher_.directories();
  for (const QString& place : watched) {
    if (places.removeAll(place) == 0) watcher_.removePath(place);
  }
  for (const QString& place : places) {
    if (QFileInfo::exists(place)) watcher_.addPath(place);
  }
}

void OpenFiles::set_problem(const QString& problem) {
  if (std::exchange(problem_, problem) != problem) Q_EMIT changed();
}

void OpenFiles::tick(const QString& path, bool ticked) {
  const QString name = QFileInfo(path).fileName();
  for (OpenFile& file : files_) {
    if (file.path == path && ticked && file.can_race) {
      file.ticked_for = problem_;
      remember_workload(file, workload());
    } else if (is_ticked(file) && (file.path == path || (ticked && file.name() == name))) {
      file.ticked_for.clear();  // A chart could not tell two of one name apart.
    }
  }
  announce();
}

void OpenFiles::give_workload(OpenFile& file, const QString& workload) const {
  file.workload = workload;
  file.function = !lab_.isEmpty() && workload == lab_ ? lab_function_ : OpenFile().function;
}

void OpenFiles::set_lab(const QString& id, const std::string& function) {
  if (id == lab_ && function == lab_function_) return;
  lab_ = id;
  lab_function_ = function;
  for (OpenFile& file : files_) give_workload(file, file.workload);
  Q_EMIT changed();
}

void OpenFiles::note_verdict(const QString& path, const CodeFile& judged, bool has_passed) {
  const OpenFile* file = find(path);
  if (file == nullptr) return;
  if (has_passed) {
    settings_.setValue(file_passed_key(path), digest_of_judged(judged, file->workload));
  } else if (passed(*file, judged) == Passed::as_it_is) {
    settings_.remove(file_passed_key(path));
  }
}

OpenFiles::Passed OpenFiles::passed(const OpenFile& file, const CodeFile& now) const {
  const QString digest = settings_.value(file_passed_key(file.path)).toString();
  if (digest.isEmpty()) return Passed::never;
  return digest == digest_of_judged(now, file.workload) ? Passed::as_it_is : Passed::as_it_was;
}

void OpenFiles::remember_workload(OpenFile& file, const QString& workload) {
  give_workload(file, workload);
  settings_.setValue(file_workload_key(file.path), workload);
}

void OpenFiles::set_workload(const QString& path, const QString& workload) {
  const auto file = std::ranges::find(files_, path, &OpenFile::path);
  if (file == files_.end() || !file->can_race) return;
  remember_workload(*file, workload);
  const bool has_namesake = std::ranges::any_of(files_, [&](const OpenFile& other) {
    return other.path != path && other.name() == file->name() && other.ticked_for == workload;
  });
  if (!file->ticked_for.isEmpty()) file->ticked_for = has_namesake ? QString() : workload;
  announce();
}

void OpenFiles::set_flags(const QString& flags) {
  if (std::exchange(flags_, flags) == flags) return;
  settings_.setValue(code_flags_key, flags);
  Q_EMIT changed();
}

std::vector<CodeFile> OpenFiles::code() const {
  std::vector<CodeFile> code;
  for (const OpenFile& file : files_) {
    if (is_ticked(file)) code.push_back(code_of(file));
  }
  return code;
}

CodeFile OpenFiles::code_of(const OpenFile& file) const {
  const std::filesystem::path place = file.path.toStdString();
  const std::vector<std::string> flags = parse_flags(flags_.toStdString());
  return naming_file(place,
                     [&] { return load_edited_file(place, file.text, flags, file.function); });
}

void OpenFiles::announce() {
  watch();
  settings_.remove(open_files_key);
  settings_.beginWriteArray(open_files_key);
  for (int index = 0; index < std::ssize(files_); ++index) {
    settings_.setArrayIndex(index);
    settings_.setValue("path", files_[index].path);
    settings_.setValue("ticked_for", files_[index].ticked_for);
  }
  settings_.endArray();
  settings_.sync();  // After a crash, this list leads to the drafts.
  Q_EMIT changed();
}

}  // namespace speedlab
