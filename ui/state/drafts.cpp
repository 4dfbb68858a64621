// A draft is a line with the digest of the text that it was made from, and then its own text.
#include "ui/state/drafts.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>

#include "compute/platform/system.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

static std::string draft_digest(const std::string& text) {
  return QCryptographicHash::hash(QByteArray::fromStdString(text), QCryptographicHash::Sha256)
      .toHex()
      .toStdString();
}

std::filesystem::path Drafts::place_of(const QString& path) const {
  return folder_ / (draft_digest(path.toStdString()) + ".txt");
}

QString write_beside(const QFileInfo& file, const QString& word, const std::string& text) {
  for (int number = 1;; ++number) {
    QString path = file.dir().filePath(
        QString("%1 (%2 %3).%4")
            .arg(file.completeBaseName(), word, QString::number(number), file.suffix()));
    if (QFileInfo::exists(path)) continue;
    write_file(path.toStdString(), text);
    return path;
  }
}

std::optional<Drafts::Draft> Drafts::find(const OpenFile& file) const {
  QFile draft(qt_path(place_of(file.path)));
  if (!draft.open(QIODevice::ReadOnly)) return std::nullopt;
  const bool fits = draft.readLine().trimmed().toStdString() == draft_digest(file.saved);
  return Draft{draft.readAll().toStdString(), !fits};
}

void Drafts::recover(OpenFile& file) const {
  const std::optional<Draft> draft = find(file);
  if (!draft) return;
  file.drafted = draft->text;
  if (!draft->is_of_other_text || !QFileInfo::exists(file.path)) {
    file.text = draft->text;
    return;
  }
  if (draft->text != file.saved) set_aside(file.path, draft->text);
  drop(file);
}

bool Drafts::follow(OpenFile& file) const {
  const std::optional<Draft> draft = find(file);
  if (!draft || draft->text == file.drafted) return false;
  const bool was_typed_in = file.text != file.drafted;
  const bool takes_it_in = !was_typed_in && !draft->is_of_other_text;
  if (takes_it_in) {
    file.text = draft->text;
  } else if (draft->text != file.text && draft->text != file.saved) {
    tell_(QString("%1 was also edited in another window. That text is kept in %2.")
              .arg(file.name(), write_aside(file.path, draft->text)));
  }
  file.drafted = draft->text;
  return takes_it_in;
}

void Drafts::keep(OpenFile& file) const {
  std::filesystem::create_directories(folder_);
  write_file(place_of(file.path), draft_digest(file.saved) + "\n" + file.text);
  file.drafted = file.text;
}

void Drafts::drop(OpenFile& file) const {
  const std::optional<Draft> draft = find(file);
  if (draft && draft->text == file.drafted) QFile::remove(qt_path(place_of(file.path)));
  file.drafted.reset();
}

QString Drafts::write_aside(const QString& path, const std::string& text) const {
  QFileInfo file(path);
  if (!QFileInfo(file.path()).isWritable()) {
    const QString folder = qt_path(folder_);
    QDir().mkpath(folder);
    file = QFileInfo(QDir(folder), file.fileName());
  }
  return write_beside(file, "unsaved", text);
}

void Drafts::set_aside(const QString& path, const std::string& text) const {
  tell_(QString("Another program has changed %1, and the editor now shows that text. What you had "
                "not saved is kept in %2.")
            .arg(QFileInfo(path).fileName(), write_aside(path, text)));
}

}  // namespace speedlab
