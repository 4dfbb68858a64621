// The forms are those of Moodle's mod/assign/classes/downloader.php, and of Canvas's
// lib/content_zipper.rb and Attachment.make_unique_filename.
#include "compute/marking/download_names.hpp"

#include <strings.h>

#include <filesystem>
#include <regex>

namespace speedlab {

std::optional<HandedIn> as_moodle_names_it(const std::string& name) {
  // The default group has no number.
  static const std::regex form(R"((.+?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?)");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return std::nullopt;
  return HandedIn{parts[1], parts[2], parts[3]};
}

std::optional<HandedIn> as_canvas_names_it(const std::string& name) {
  static const std::string file = R"(_(?:\d+_(.+)|((?:text|link)\.html)))";
  static const std::regex anonymous("(LATE_)?(anon_([A-Za-z0-9]+))" + file);
  // A group's name may end in a short number, as in "team_3_87_4417_solve.cpp".
  static const std::regex numbered_group(R"(((?:team|group)_\d{1,3})_(LATE_|late_)?(\d+))" + file);
  static const std::regex named(R"((.+?)_(LATE_|late_)?(\d+))" + file);
  std::smatch parts;
  const auto own_name = [&] { return parts[4].str() + parts[5].str(); };
  if (std::regex_match(name, parts, anonymous))
    return HandedIn{parts[2], parts[3], own_name(), parts[1].matched};
  if (!std::regex_match(name, parts, numbered_group) && !std::regex_match(name, parts, named))
    return std::nullopt;
  return HandedIn{parts[1], parts[3], own_name(), parts[2].matched};
}

bool names_an_assignment(const std::string& student) {
  static const std::regex form(
      R"((hw|homework|lab|ex|exercise|assignment|task|project|week|sheet|pset)\d*)",
      std::regex::icase);
  return std::regex_match(student, form);
}

HandedIn as_plain_file(const std::string& name) {
  static const std::regex double_ending(R"((.+)\.(tar|c|cc|cpp|cu|h|hpp)\.[a-z0-9]+)",
                                        std::regex::icase);
  std::smatch parts;
  const bool has_two = std::regex_match(name, parts, double_ending);
  return {has_two ? parts[1].str() : std::filesystem::path(name).stem().string(), "", name};
}

std::string without_upload_number(const std::string& file) {
  static const std::regex form(
      R"((.+?)-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d+)((?:\.[A-Za-z][A-Za-z0-9+]*)*))");
  std::smatch parts;
  return std::regex_match(file, parts, form) ? parts[1].str() + parts[2].str() : file;
}

bool is_clutter_name(const std::string& name) {
  return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles" ||
         name == "Thumbs.db" || name == "desktop.ini" || name == "index.html";
}

std::string without_archive_ending(const std::string& name) {
  for (const std::string_view ending :
       {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".tar", ".tgz", ".tbz2", ".txz",
        ".7z", ".rar", ".gz", ".bz2", ".xz", ".zst"}) {
    if (name.size() <= ending.size()) continue;
    const std::size_t stem = name.size() - ending.size();
    if (strncasecmp(&name[stem], ending.data(), ending.size()) == 0) return name.substr(0, stem);
  }
  return name;
}

}  // namespace speedlab
