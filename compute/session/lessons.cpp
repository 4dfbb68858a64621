#include "compute/session/lessons.hpp"

#include "compute/base/embedded_file.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/lesson_json.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {

/// The lessons and their recordings. The build writes this function.
EmbeddedFiles lesson_files();

/// Nothing for a file that is no lesson.
static std::optional<std::string> lesson_name(const EmbeddedFile& file) {
  if (!file.path.starts_with("resources/lessons/")) return std::nullopt;
  // In "01a-more-threads.lesson.json", the week and the letter give the order, and are no part of
  // the name.
  const std::string_view rest = file.path.substr(file.path.find('-') + 1);
  return std::string(rest.substr(0, rest.find('.')));
}

std::vector<Lesson> built_in_lessons(const Catalog& catalog, const CpuInfo& cpu) {
  std::vector<Lesson> lessons;
  for (const EmbeddedFile& file : lesson_files()) {
    const std::optional<std::string> name = lesson_name(file);
    if (!name) continue;
    Lesson& lesson = lessons.emplace_back(parse_lesson(file.text, catalog, cpu));
    lesson.name = *name;
    lesson.week = std::stoi(std::string(file.path.substr(file.path.rfind('/') + 1)));
  }
  return lessons;
}

std::string week_title(int week) {
  constexpr std::array subjects{"Threads and their limits",
                                "Sharing work out, and sparse data",
                                "Races and reductions",
                                "Caches, SIMD and algorithms",
                                "First kernels",
                                "Copies and timers",
                                "Coalescing and banks",
                                "Tiles",
                                "Atomics",
                                "Scans",
                                "Stencils",
                                "Numbers that go wrong",
                                "Tasks and sorting",
                                "Messages",
                                "Halos across ranks"};
  return "Week " + std::to_string(week) + ": " + subjects.at(week - 1);
}

Lesson find_lesson(const std::string& name_or_file, const Catalog& catalog, const CpuInfo& cpu) {
  const std::vector<Lesson> lessons = built_in_lessons(catalog, cpu);
  std::vector<std::string> names;
  names.reserve(lessons.size());
  for (const Lesson& lesson : lessons) names.push_back(lesson.name);
  if (names_a_file(name_or_file, names)) return load_lesson(name_or_file, catalog, cpu);
  return lessons[parse_choice(name_or_file, names, "lesson")];
}

Plan plan_to_record(const Lesson& lesson) {
  Plan plan = lesson.plan;
  plan.trace = true;
  return plan;
}

std::filesystem::path recording_path(const std::filesystem::path& folder, const std::string& name) {
  return folder / (name + ".recording.json");
}

std::filesystem::path recording_beside(std::filesystem::path lesson_file) {
  if (lesson_file.stem().extension() == ".lesson") lesson_file.replace_extension();
  return lesson_file.replace_extension(".recording.json");
}

bool has_recording(const Lesson& lesson) {
  std::error_code unreadable;
  return !lesson.name.empty() ||
         (!lesson.file.empty() &&
          std::filesystem::exists(recording_beside(lesson.file), unreadable));
}

void prepare_recordings_folder(const std::filesystem::path& folder) {
  std::error_code reported_by_write_file;
  std::filesystem::create_directories(folder, reported_by_write_file);
  const std::filesystem::path trial = folder / ".speedlab-trial";
  write_file(trial, "");
  std::filesystem::remove(trial);
}

void require_recordings(const std::filesystem::path& folder) {
  const auto is_recorded = [&](const EmbeddedFile& file) {
    const std::optional<std::string> name = lesson_name(file);
    std::error_code unreadable;
    return name && std::filesystem::exists(recording_path(folder, *name), unreadable);
  };
  if (std::ranges::none_of(lesson_files(), is_recorded)) {
    throw InputError(one_line(folder.string()) +
                     " holds no recordings. Record All Lessons makes them.");
  }
}

void save_recording(Report report, const std::filesystem::path& folder, const std::string& name) {
  report.recording = true;
  write_file(recording_path(folder, name), to_json(report));
}

Report find_recording(const Lesson& lesson, const Catalog& catalog,
                      const std::filesystem::path& folder) {
  if (!has_recording(lesson)) {
    throw InputError(
        "This lesson has no recording. Saving a run as a lesson writes one beside its file.");
  }
  std::error_code unreadable;
  const std::filesystem::path own =
      lesson.name.empty() ? recording_beside(lesson.file) : recording_path(folder, lesson.name);
  if (lesson.name.empty() || (!folder.empty() && std::filesystem::exists(own, unreadable))) {
    Report report = load_report(own, catalog);
    report.recording = true;
    if (lesson.name.empty()) report.lesson_text = lesson.text;
    return report;
  }
  const EmbeddedFile* shipped = find_embedded(
      lesson_files(), recording_path("resources/recordings", lesson.name).generic_string());
  if (shipped == nullptr) throw InputError("This lesson has no recording.");
  Report report = parse_report(shipped->text, catalog);
  // Its words may have been improved since it was recorded.
  report.lesson_text = lesson.text;
  const auto described = std::ranges::find(catalog, report.workload.id, &Workload::id);
  if (described != catalog.end()) report.workload.answer_title = described->answer_title;
  return report;
}

}  // namespace speedlab
