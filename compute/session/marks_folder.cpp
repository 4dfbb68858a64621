#include "compute/session/marks_folder.hpp"

#include <fmt/format.h>

#include "compute/analysis/gradebook.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// A student's name came from a file's, but may leave no room for an ending.
std::string file_stem_for(const std::string& student) {
  constexpr std::size_t longest = 200;
  if (student.size() <= longest) return student;
  return fmt::format("{:.40} {:x}", student, std::hash<std::string>()(student));
}

std::string report_name_for(const std::string& student) {
  return "reports/" + file_stem_for(student) + ".json";
}

}  // namespace

MarksFolder::MarksFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code error;
  is_new_ = !std::filesystem::exists(folder_, error);
  for (const char* part : {"reports", "feedback"}) {
    std::filesystem::create_directories(folder_ / part, error);
    if (error) {
      throw std::runtime_error(
          fmt::format("Cannot make {}: {}. Choose another folder for the marks.", folder_.string(),
                      error.message()));
    }
  }
  require_writable(folder_ / "gradebook.csv");
}

MarksFolder::~MarksFolder() {
  std::error_code not_empty;
  if (!is_new_ || std::filesystem::exists(folder_ / "baseline.json", not_empty)) return;
  for (const char* part : {"reports", "feedback", ""})
    std::filesystem::remove(folder_ / part, not_empty);
}

std::string MarksFolder::page_of(const std::string& student) {
  return "feedback/" + file_stem_for(student) + ".html";
}

std::optional<Report> MarksFolder::read(const std::string& name) const {
  try {
    return load_report(folder_ / name, {});
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Report> MarksFolder::report_of(const std::string& student) const {
  return read(report_name_for(student));
}

std::filesystem::path MarksFolder::set_aside() const {
  if (!std::filesystem::exists(folder_ / "baseline.json")) return {};
  std::filesystem::path aside;
  for (int number = 1; aside.empty() || !std::filesystem::create_directory(aside); ++number)
    aside = folder_ / fmt::format("earlier-{}", number);
  for (const char* part :
       {"reports", "feedback", "gradebook.csv", "leaderboard.svg", "baseline.json"}) {
    if (std::filesystem::exists(folder_ / part))
      std::filesystem::rename(folder_ / part, aside / part);
  }
  for (const char* part : {"reports", "feedback"})
    std::filesystem::create_directory(folder_ / part);
  return aside;
}

void MarksFolder::save_baseline(const Report& report) const {
  write_file(folder_ / "baseline.json", to_json(report));
}

void MarksFolder::save(const std::string& student, const Report& report) const {
  write_file(folder_ / report_name_for(student), to_json(report));
}

void MarksFolder::publish(const Gradebook& gradebook, bool hides_names) const {
  write_file(folder_ / "gradebook.csv", marks_csv(gradebook));
  write_file(folder_ / "leaderboard.svg", leaderboard_svg(gradebook, hides_names));
  for (const Mark& mark : gradebook.marks) {
    if (mark.status == Status::pending) {
      std::filesystem::remove(folder_ / page_of(mark.student));  // It was for another text.
      continue;
    }
    const std::optional<Report> report = mark.file.empty() ? std::nullopt : report_of(mark.student);
    write_file(folder_ / mark.page, feedback_page(gradebook, mark, report ? &*report : nullptr));
  }
}

}  // namespace speedlab
