// Reads gradebook.csv back, as a marking wrote it and as a spreadsheet saved it. Errors are
// InputErrors.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace speedlab {

inline constexpr const char* gradebook_name = "gradebook.csv";
/// A copy that nobody edits. It shows what the teacher changed, and keeps what they deleted.
inline constexpr const char* written_gradebook_name = ".gradebook";

/// Cells are found by their titles, since a teacher may have added or moved columns.
struct GradebookRow {
  std::map<std::string, std::string> cells;

  [[nodiscard]] bool has(const std::string& title) const { return cells.contains(title); }
  [[nodiscard]] std::string cell(const std::string& title) const {
    return has(title) ? cells.at(title) : "";
  }
};

/// As the marking wrote them. An earlier version's folder has only gradebook.csv to go by.
std::vector<GradebookRow> written_rows_in(const std::filesystem::path& folder);

struct EditedRow {
  GradebookRow now;
  GradebookRow written;  ///< The same as `now` for a row that the marking did not write.
};

/// The rows of gradebook.csv that differ from what the marking wrote.
std::vector<EditedRow> edited_rows_in(const std::filesystem::path& folder);

}  // namespace speedlab
