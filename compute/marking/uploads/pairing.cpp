// A grade in the wrong row is worse than none, so every doubt here leaves a student unpaired.
#include "compute/marking/uploads/pairing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "compute/base/one_line.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

bool is_ascii_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// File names lose a name's case, spaces and punctuation.
std::string squeezed_name(const std::string& name) {
  std::string key = plain_text(name);
  std::erase_if(key,
                [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
  return key;
}

/// A namesake's name has gained the ID.
std::string key_of_mark(const Mark& mark) {
  const std::string& name = mark.student;
  const bool has_id = !mark.id.empty() && name.ends_with("_" + mark.id);
  return squeezed_name(has_id ? name.substr(0, name.size() - mark.id.size() - 1) : name);
}

/// Runs of ASCII letters, which are the same in every encoding.
std::vector<std::string> ascii_words_of(const std::string& name) {
  std::string text = plain_text(name);
  std::ranges::replace_if(text, std::not_fn(is_ascii_letter), ' ');
  std::vector<std::string> words = split_at(text, " ");
  std::erase_if(words, [](const std::string& word) { return word.size() < 2; });
  return words;
}

/// Groups, participants and Canvas's users are numbered apart, so an equal ID alone proves nothing.
bool may_be_named(const ListedStudent& student, const std::string& key) {
  const auto is_in_key = [&](const std::string& word) {
    return key.find(word) != std::string::npos;
  };
  const std::vector<std::string> words = ascii_words_of(student.name);
  return words.empty() || std::ranges::any_of(words, is_in_key) ||
         std::ranges::any_of(ascii_words_of(student.label), is_in_key);
}

class SheetIndex {
 public:
  explicit SheetIndex(const GradeSheet& sheet) : sheet_(sheet) {
    for (std::size_t index = 0; index < sheet.students.size(); ++index) {
      const ListedStudent& student = sheet.students[index];
      by_id_[student.id].insert(index);
      by_group_[squeezed_name(student.group)].insert(index);
      by_name_[squeezed_name(student.name)].insert(index);
      for (const std::string& alias : student.aliases) {
        by_name_[squeezed_name(alias)].insert(index);
        by_name_[squeezed_name(alias.substr(0, alias.find('@')))].insert(index);
      }
    }
  }

  std::set<std::size_t> owners_of(const Mark& mark) {
    const std::string key = key_of_mark(mark);
    if (key.empty()) return {};
    if (by_group_.contains(key)) return by_group_[key];
    std::set<std::size_t> owners = mark.id.empty() ? by_name_[key] : by_id_[mark.id];
    // Canvas gives a group's files the group's name, in its own spelling, and one member's ID.
    const bool is_by_canvas = sheet_.system == GradeSystem::canvas &&
                              plain_text(mark.student) == mark.student &&
                              mark.student.find(' ') == std::string::npos;
    const bool needs_name = !mark.id.empty() && !is_by_canvas;
    if (owners.size() != 1 || (needs_name && !may_be_named(sheet_.students[*owners.begin()], key)))
      owners.clear();
    return owners;
  }

 private:
  const GradeSheet& sheet_;
  std::map<std::string, std::set<std::size_t>> by_id_;
  std::map<std::string, std::set<std::size_t>> by_group_;
  std::map<std::string, std::set<std::size_t>> by_name_;
};

}  // namespace

std::vector<std::optional<std::size_t>> pair_with_marks(const GradeSheet& sheet,
                                                        const std::vector<Mark>& marks) {
  SheetIndex index(sheet);
  std::vector<std::optional<std::size_t>> pairs(sheet.students.size());
  std::vector<int> claims(pairs.size());
  for (std::size_t mark = 0; mark < marks.size(); ++mark) {
    for (const std::size_t student : index.owners_of(marks[mark]))
      pairs[student] = ++claims[student] == 1 ? std::optional(mark) : std::nullopt;
  }
  if (std::ranges::none_of(pairs, [](const auto& pair) { return pair.has_value(); })) {
    throw InputError(fmt::format(
        "None of the submissions belongs to a student in {}. Take the file of the same {}.",
        one_line(sheet.place.string()),
        sheet.system == GradeSystem::moodle ? "assignment" : "course"));
  }
  return pairs;
}

}  // namespace speedlab
