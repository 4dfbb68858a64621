#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compute/model/mark.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// The files of one class's marks. Writing throws std::runtime_error, naming the file.
class MarksFolder {
 public:
  explicit MarksFolder(std::filesystem::path folder);
  ~MarksFolder();  ///< A marking that was refused leaves no empty folder of its own making.
  MarksFolder(const MarksFolder&) = delete;
  MarksFolder& operator=(const MarksFolder&) = delete;

  /// "Jane Doe.html", below the folder.
  static std::string page_of(const std::string& student);

  // The readers give nothing for a file that is missing or damaged, which is then made anew.
  [[nodiscard]] std::optional<Report> baseline() const { return read("baseline.json"); }
  [[nodiscard]] std::optional<Report> report_of(const std::string& student) const;

  /// Moves any marks that are there into a new subfolder, and gives that.
  [[nodiscard]] std::filesystem::path set_aside() const;

  void save_baseline(const Report& report) const;
  void save(const std::string& student, const Report& report) const;

  /// The gradebook, the leaderboard and a page for each who has a mark.
  void publish(const Gradebook& gradebook, bool hides_names) const;

 private:
  [[nodiscard]] std::optional<Report> read(const std::string& name) const;

  std::filesystem::path folder_;
  bool is_new_ = false;
};

}  // namespace speedlab
