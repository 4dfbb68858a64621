#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "compute/marking/mark_changes.hpp"
#include "compute/marking/published_files.hpp"
#include "compute/model/mark.hpp"
#include "compute/model/report.hpp"
#include "compute/platform/file_lock.hpp"

namespace speedlab {

/// The files of one class's marks, which one marking at a time may have. Writing throws
/// std::runtime_error, naming the file.
class MarksFolder {
 public:
  /// Keeps what was typed into gradebook.csv, while the reports are still those that the teacher
  /// saw. Throws InputError if another marking has the folder.
  explicit MarksFolder(std::filesystem::path folder);
  ~MarksFolder();  ///< A marking that was refused leaves no empty folder of its own making.
  MarksFolder(const MarksFolder&) = delete;
  MarksFolder& operator=(const MarksFolder&) = delete;

  /// "feedback/Jane Doe.html".
  static std::string page_of(const std::string& student);

  // The readers give nothing for a file that is missing or damaged, which is then made anew.

  /// Nothing, too, if the marks were made with other compiler flags.
  [[nodiscard]] std::optional<Report> baseline(const std::vector<std::string>& flags) const;
  [[nodiscard]] std::optional<Report> report_of(const std::string& student) const;

  /// Moves any marks that are there into a new subfolder. The teacher's changes stay.
  void start_anew(const std::vector<std::string>& flags);

  void save_baseline(const Report& report);
  void save(const std::string& student, const Report& report);

  void change(const Mark& mark, double most, const MarkChange& change);
  /// The teacher's points and comments, with any that were typed during the marking.
  void apply_changes(Gradebook& gradebook);

  /// Whether the leaderboard that is there leaves the names out.
  [[nodiscard]] bool hides_names() const;

  /// The gradebook, the leaderboard and a page for each who has a mark. All other pages go.
  void publish(const Gradebook& gradebook, bool hides_names);
  void publish_copy(const Gradebook& gradebook, const std::filesystem::path& csv);

  /// Sentences on what this marking moved out of its way, and on the teacher's changes.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  [[nodiscard]] std::optional<Report> read(const std::string& name) const;
  void take_edits();
  void save_changes();
  void remove_stale_files(const Gradebook& gradebook);

  std::filesystem::path folder_;
  bool is_new_;
  FileLock lock_;
  PublishedFiles files_;
  MarkChanges changes_;
  bool has_new_changes_ = false;
  std::filesystem::path earlier_;
  bool has_published_ = false;
};

/// The note on a file for upload that was written before the present marks.
std::string on_earlier_upload(const std::string& name);

}  // namespace speedlab
