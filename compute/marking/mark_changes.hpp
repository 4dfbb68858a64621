// The teacher's own points and comments, which outlast every marking in changes.json.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compute/model/mark.hpp"

namespace speedlab {

inline constexpr const char* mark_changes_name = "changes.json";

/// With neither points nor a comment, the mark is the marking's again.
struct MarkChange {
  std::optional<double> points{};
  std::string comment{};

  bool operator==(const MarkChange&) const = default;
};

/// "7", "2.5" or "2,5". Nothing for empty text. Throws InputError.
std::optional<double> parse_points(const std::string& typed);

class MarkChanges {
 public:
  /// Throws InputError for a damaged file, which must not be taken for an empty one.
  explicit MarkChanges(std::filesystem::path folder);

  /// It is for the work that `mark` is of, out of `most` points.
  void set(const Mark& mark, double most, MarkChange change);

  /// Takes in what was typed under Points and Comment in gradebook.csv, and says whether that
  /// changed anything. What cannot be read gets a note.
  bool take_edits();
  /// Whether such an edit has taken the place of an earlier change.
  [[nodiscard]] bool has_replaced_some() const { return has_replaced_some_; }

  /// Gives the marks their changes, and says on each mark if its work or maximum is another now.
  void apply_to(Gradebook& gradebook);

  [[nodiscard]] std::string json() const;

  /// Sentences on the edits that were taken or refused, and on changes that belong to nobody.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  struct Entry {
    MarkChange change{};
    std::string id{};
    std::string work{};
    double most = 1;
  };

  void note(std::string sentence);
  void follow_renamed(const std::vector<Mark>& marks);

  std::filesystem::path folder_;
  std::map<std::string, Entry> entries_;  ///< By student.
  std::vector<std::string> notes_;
  bool has_replaced_some_ = false;
};

}  // namespace speedlab
