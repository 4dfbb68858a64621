#include "ui/state/hand_in.hpp"

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/model/lab.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// One that has passed as it is comes before the others.
const OpenFile* open_file_for(const OpenFiles& files, const QString& workload, Backend backend) {
  const OpenFile* found = nullptr;
  for (const OpenFile& file : files.all()) {
    if (!file.can_race || file.workload != workload || file.is_whole_program()) continue;
    const CodeFile code = files.code_of(file);
    if (code.backend != backend) continue;
    if (files.passed(file, code) == OpenFiles::Passed::as_it_is) return &file;
    if (found == nullptr) found = &file;
  }
  return found;
}

void add_to_hand_in(const OpenFiles& files, const OpenFile& file, const CodeRules& rules,
                    HandIn& hand_in) {
  const CodeFile code = files.code_of(file);
  std::map<std::string, std::string> own = code.headers;
  // The marking has the lab's own.
  if (!rules.header.empty()) own.erase(code.folder + lab_header_name);
  own[code.folder + code.name] = code.source;
  for (const auto& [path, text] : own) {
    if (hand_in.files.emplace(path, text).first->second != text)
      throw InputError("Two different files are named " + path + ". Rename one.");
  }
  switch (files.passed(file, code)) {
    case OpenFiles::Passed::never:
      hand_in.warnings << file.name() + " has not passed a Run or a Check.";
      break;
    case OpenFiles::Passed::as_it_was:
      hand_in.warnings << file.name() + " has changed since it last passed.";
      break;
    case OpenFiles::Passed::as_it_is:
      break;
  }
}

}  // namespace

HandIn hand_in_of(const OpenFiles& files, const OpenFile& subject, const CodeRules& rules) {
  HandIn hand_in;
  add_to_hand_in(files, subject, rules, hand_in);
  const Backend own = files.code_of(subject).backend;
  for (const Backend backend : rules.backends) {
    if (backend == own) continue;
    if (const OpenFile* other = open_file_for(files, subject.workload, backend)) {
      add_to_hand_in(files, *other, rules, hand_in);
    } else {
      hand_in.warnings << QString("The lab asks for %1 code, and none of its open files has any.")
                              .arg(qt(row_of(backend).in_sentence));
    }
  }
  if (!rules.backends.empty() && std::ranges::count(rules.backends, own) == 0) {
    hand_in.warnings << QString("%1 is %2 code, which earns nothing in this lab.")
                            .arg(subject.name(), qt(row_of(own).in_sentence));
  }
  if (!files.flags().trimmed().isEmpty())
    hand_in.warnings << "Your compiler flags are not handed in: " + files.flags();
  hand_in.is_zip = hand_in.files.size() > 1 || rules.backends.size() > 1;
  return hand_in;
}

}  // namespace speedlab
