#include "ui/panels/lab/edited_lab.hpp"

#include <QDir>

#include "compute/code/lab/hand_out.hpp"
#include "compute/code/starters.hpp"
#include "compute/formats/code_text.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

void EditedLab::turn_to(const QString& place) {
  place_ = place;
  kind_ = QDir::isAbsolutePath(place) ? Kind::own : Kind::example;
  example_ = kind_ == Kind::example ? files_of_example(place.toStdString()) : LabData::Files();
  if (kind_ == Kind::own && !has("reference.cpp") && has(lab_answers_name))
    kind_ = Kind::students_copy;
}

QString EditedLab::path_of(const QString& name) const {
  return kind_ == Kind::example ? QString() : QDir::cleanPath(QDir(place_).filePath(name));
}

bool EditedLab::has(const QString& name) const {
  if (kind_ == Kind::example) return example_.contains(name.toStdString());
  return QFileInfo(path_of(name)).isFile();
}

std::string EditedLab::text_of(const QString& name) const {
  if (const OpenFile* open = files_.find(path_of(name))) return open->text;
  if (!has(name)) return "";
  return kind_ == Kind::example ? example_.at(name.toStdString())
                                : read_source(path_of(name).toStdString());
}

QStringList EditedLab::solutions() const {
  QStringList names;
  for (const auto& [path, text] : example_) names << qt(path);
  if (kind_ != Kind::example) {
    for (const QString& name : QDir(path_of("solutions")).entryList(QDir::Files, QDir::Name))
      names << "solutions/" + name;
  }
  names.removeIf([](const QString& name) {
    return !name.startsWith("solutions/") || !language_of(name.toStdString());
  });
  return names;
}

Lab EditedLab::as_typed() const {
  Lab lab{"lab", text_of("lab.json"), {}};
  for (const char* name : {lab_header_name, "driver.cpp", "driver.c", "driver.cu"}) {
    if (has(name)) lab.texts[name] = text_of(name);
  }
  return lab;
}

void EditedLab::follow(const QString& name) {
  if (kind_ == Kind::own && has(name) && files_.find(path_of(name)) == nullptr)
    files_.open(path_of(name));
}

void EditedLab::write(const QString& name, const std::string& text) const {
  write_lab_files({{name.toStdString(), text}}, place_.toStdString());
}

void EditedLab::edit(const QString& name, const std::string& text) {
  if (kind_ != Kind::own) return;
  if (!has(name) && files_.find(path_of(name)) == nullptr) write(name, text);
  follow(name);
  files_.edit(path_of(name), text);
}

QString EditedLab::write_numbered(const QString& pattern, const std::string& text) const {
  int number = 1;
  while (QFileInfo::exists(path_of(pattern.arg(number)))) ++number;
  write(pattern.arg(number), text);
  return pattern.arg(number);
}

QStringList EditedLab::unsaved() const {
  QStringList names;
  for (const OpenFile& file : files_.all()) {
    if (kind_ == Kind::own && file.is_unsaved() && file.path.startsWith(place_ + "/"))
      names << file.path.mid(place_.size() + 1);
  }
  return names;
}

}  // namespace speedlab
