#include "ui/window/code_actions.hpp"

#include <QDir>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/code/starters.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/platform/system.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr const char* open_lab_key = "code/lab";
constexpr FileKind any_code_file{"C, C++ or CUDA", "cpp *.cc *.cxx *.c *.cu *.h *.hpp *.cuh"};

bool names_a_lab(const QFileInfo& place) {
  return place.isDir() ? QDir(place.filePath()).exists("lab.json") : place.fileName() == "lab.json";
}

/// The path itself, or the files with a `solve` in a folder.
QStringList racing_files_at(const std::filesystem::path& path) {
  if (!std::filesystem::is_directory(path)) return {qt(path.string())};
  QStringList paths;
  for (const std::filesystem::path& file : solutions_in(path)) paths << qt(file.string());
  return paths;
}

}  // namespace

CodeActions::CodeActions(const WindowParts& parts)
    : parts_(parts),
      controller_(parts.controller),
      files_(parts.files),
      form_(parts.form),
      pane_(parts.pane),
      window_(parts.window),
      settings_(parts.settings),
      saver_(files_, window_, settings_, [this](const QString& path) { show_file(path); }),
      checks_(controller_, files_, form_, *pages_, settings_,
              [this] { return prepare({pages_->current_file()}); }) {
  const CodeTab& tab = pane_.code();
  parts.places.layout_of(WindowPlace::code).addWidget(pages_);
  connect(&parts.shown, &ShownReport::changed, this,
          [this] { pages_->show_report(parts_.shown.report()); });
  connect(&pane_, &ReportPane::job_wanted, this, [this](const Job& job) {
    parts_.places.show_place(WindowPlace::code);
    pages_->show_job(job);
  });
  connect(&files_, &OpenFiles::failed, this,
          [this](const QString& message) { show_error(&window_, message); });
  connect(&form_, &PlanForm::file_wanted, this, &CodeActions::show_file);
  connect(&tab, &CodeTab::copy_wanted, this,
          [this](const std::string& workload, Backend backend, const std::string& text) {
            showing_errors(&window_, [&] { edit_copy(workload, backend, text); });
          });
  connect(pages_, &CodePages::close_wanted, this,
          [this](const QString& path) { saver_.close(path); });
  connect(&pages_->stored(), &StoredCode::save_wanted, this,
          [this](const QString& name, const std::string& text) {
            showing_errors(&window_, [&] {
              const QString path = save_text(name, text);
              if (!path.isEmpty()) show_file(files_.open(path));
            });
          });
  connect(&files_, &OpenFiles::file_rewritten, this, [this] {
    try {
      read_lab();
    } catch (const InputError&) {
      return;  // It may be half written. Run tells of what is still wrong by then.
    }
  });
}

void CodeActions::fill_menu(QMenu& menu) {
  const auto add = [this](QMenu& to, const QString& name, const QString& title,
                          const std::function<void()>& act) {
    QAction* action = to.addAction(title, this, [this, act] { showing_errors(&window_, act); });
    action->setObjectName(name);
    return action;
  };
  add(menu, "open-code", "&Open Code File…", [this] {
    const QString path = ask_file_to_open(&window_, settings_, "Open your code", any_code_file);
    if (!path.isEmpty()) open(path);
  });
  save_ = add(menu, "save-code", "&Save Files", [this] { std::ignore = save_every_file(); });
  add(menu, "save-code-as", "Save File &As…", [this] { saver_.save_as(pages_->current_file()); });
  add(menu, "close-code", "&Close File", [this] { saver_.close(pages_->current_file()); });
  checks_.add_to(menu);
}

void CodeActions::share_save_key(QAction& other) {
  connect(&parts_.places, &PlaceBar::place_changed, this,
          [this, &other, keys = other.shortcut()](WindowPlace place) {
            const bool editing = place == WindowPlace::code;
            other.setShortcut(editing ? QKeySequence() : keys);
            save_->setShortcut(editing ? keys : QKeySequence());
          });
}

void CodeActions::restore() {
  files_.restore();
  lab_place_ = settings_.value(open_lab_key).toString();
  awaits_lab_ = settings_.value("form/workload").toString().startsWith("lab-");
  if (lab_place_.isEmpty() ||
      (QDir::isAbsolutePath(lab_place_) && !QFileInfo::exists(lab_place_))) {
    lab_place_.clear();
    awaits_lab_ = false;
  }
  showing_errors(&window_, [this] { read_lab(); });
}

bool CodeActions::can_open(const QString& path) {
  const QFileInfo place(path);
  return place.isDir() || names_a_lab(place) || language_of(place.fileName().toStdString()) ||
         QStringList{"h", "hpp", "cuh"}.contains(place.suffix(), Qt::CaseInsensitive);
}

void CodeActions::open(const QString& path) {
  const QFileInfo place(path);
  if (!can_open(path)) throw InputError("A code file's name must end in .cpp, .c or .cu.");
  if (place.isDir() || names_a_lab(place)) {
    open_lab(path);
  } else {
    open_and_tick(path);
  }
}

void CodeActions::show_file(const QString& path) {
  parts_.places.show_place(WindowPlace::code);
  pages_->show_file(path);
}

void CodeActions::open_and_tick(const QString& path) {
  const QString opened = files_.open(path);
  files_.tick(opened, true);
  show_file(opened);
}

void CodeActions::race_only(const std::vector<std::filesystem::path>& paths, const QString& flags) {
  for (const OpenFile& file : files_.all()) files_.tick(file.path, false);
  files_.set_flags(flags);
  for (const std::filesystem::path& path : paths) {
    for (const QString& file : racing_files_at(path)) open_and_tick(file);
  }
}

QString CodeActions::save_text(const QString& name, const std::string& text) {
  const QFileInfo offered(name);
  const std::string suffix = offered.suffix().isEmpty() ? "h" : offered.suffix().toStdString();
  QString path = ask_file_to_save(&window_, settings_, offered.completeBaseName(),
                                  {"your own file", suffix.c_str()});
  if (!path.isEmpty()) write_file(path.toStdString(), text);
  return path;
}

void CodeActions::edit_copy(const std::string& workload, Backend backend, const std::string& text) {
  const QString name =
      QString("my-%1-%2.%3").arg(qt(workload), qt(id_of(backend)), qt(row_of(backend).ending));
  const QString path = save_text(name, text);
  if (path.isEmpty()) return;
  // The tab may show a report's lab, which the form does not offer.
  if (form_.choose_workload(workload)) {
    open_and_tick(path);
  } else {
    show_file(files_.open(path));
  }
}

void CodeActions::new_lab() {
  const QString folder = ask_new_folder(&window_, settings_, "Name the new lab's folder", "my-lab");
  if (folder.isEmpty()) return;
  write_example_lab(example_lab_names().front(), folder.toStdString(), false);
  open_lab(folder);
  show_file(files_.open(QDir(folder).filePath("lab.json")));
}

void CodeActions::open_lab(const QString& place) {
  const QFileInfo info(place);
  const QDir folder(info.isDir() ? info.absoluteFilePath() : info.absolutePath());
  const bool has_files = info.exists() && folder.exists("lab.json");
  if (!has_files) find_lab(place.toStdString());  // Refuses all but an example's name.
  close_lab();
  lab_place_ = has_files ? folder.absolutePath() : place;
  settings_.setValue(open_lab_key, lab_place_);
  awaits_lab_ = true;
  pane_.show_view(View::code);
  // Its files open first, so that a mistake in them can be mended here.
  for (const char* name : {"lab.json", "reference.cpp"}) {
    if (has_files && folder.exists(name)) files_.open(folder.filePath(name));
  }
  if (has_files) show_file(files_.open(folder.filePath("lab.json")));
  read_lab();
  QStringList warnings;
  for (const std::string& warning : describe_lab(find_lab(lab_place_.toStdString())).warnings) {
    warnings << qt(warning);
  }
  if (!warnings.isEmpty())
    show_error(&window_, "The lab is open, but check its lab.json.\n\n" + warnings.join("\n\n"));
}

void CodeActions::read_lab() {
  if (lab_place_.isEmpty()) return;
  const Lab lab = find_lab(lab_place_.toStdString());
  form_.offer_lab(lab);
  if (std::exchange(awaits_lab_, false)) form_.choose_workload(lab.id);
}

void CodeActions::close_lab() {
  if (QDir::isAbsolutePath(lab_place_)) {
    for (const char* name : {"lab.json", "reference.cpp"}) {
      saver_.close(QDir::cleanPath(QDir(lab_place_).filePath(name)));
    }
  }
  lab_place_.clear();
  awaits_lab_ = false;
  settings_.remove(open_lab_key);
  form_.offer_lab(std::nullopt);
}

void CodeActions::add_inputs(InputFiles& inputs) const {
  if (QDir::isAbsolutePath(lab_place_)) inputs.add_lab(lab_place_.toStdString());
  for (const OpenFile& file : files_.all()) inputs.add_code(file.path.toStdString());
  inputs.add_compiler_flags(files_.flags().toStdString());
}

bool CodeActions::save_every_file() {
  return saver_.save_all([](const OpenFile& file) { return file.is_unsaved(); });
}

bool CodeActions::prepare_run(bool with_files) {
  QStringList ticked;
  for (const OpenFile& file : files_.all()) {
    if (with_files && files_.is_ticked(file)) ticked << file.path;
  }
  return prepare(ticked);
}

bool CodeActions::prepare(const QStringList& paths) {
  InputFiles needed;
  for (const QString& path : paths) needed.add_code(path.toStdString());
  if (!paths.isEmpty()) needed.add_compiler_flags(files_.flags().toStdString());
  if ((form_.shows_lab() || awaits_lab_) && QDir::isAbsolutePath(lab_place_))
    needed.add_lab(lab_place_.toStdString());
  const auto is_needed = [&](const OpenFile& file) {
    return needed.kind_at(file.path.toStdString()).has_value();
  };
  if (!saver_.save_all(is_needed)) return false;
  try {
    if (form_.shows_lab() || awaits_lab_) read_lab();
    return true;
  } catch (const std::exception& error) {
    show_error(&window_, qt(error.what()) +
                             (awaits_lab_ ? "\n\nMend the lab, or choose Code > Close Lab." : ""));
    return false;
  }
}

}  // namespace speedlab
