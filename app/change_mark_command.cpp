#include "app/change_mark_command.hpp"

#include <fmt/format.h>

#include <iostream>

#include "app/output_flags.hpp"
#include "compute/analysis/exit_status.hpp"
#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/one_line.hpp"
#include "compute/marking/saved_marks.hpp"

namespace speedlab {

ChangeMarkCommand::ChangeMarkCommand(const CodeCommands::AddCommand& add) {
  CLI::App& command = add("change-mark", "Sets your own points or comment for a marked student",
                          [this] { return change(); });
  command.add_option("MARKS", folder_, "The folder that mark wrote")->type_name("")->required();
  command
      .add_option("STUDENT", student_,
                  "As in the gradebook. Without one, it only takes in your edits of gradebook.csv.")
      ->type_name("");
  points_flag_ =
      command.add_option("--points", points_, "In place of the marking's; '' gives those back")
          ->type_name("NUMBER");
  comment_flag_ = command.add_option("--comment", comment_, "For the student; '' removes it")
                      ->type_name("TEXT");
}

int ChangeMarkCommand::change() const {
  ChangeRequest request{student_};
  if (points_flag_->count() > 0) request.points = points_;
  if (comment_flag_->count() > 0) request.comment = comment_;
  if (student_.empty() == (request.points || request.comment))
    throw InputError("Name a STUDENT together with --points or --comment, or none of those.");
  const MarkingOutcome outcome =
      change_marks(folder_, student_.empty() ? std::nullopt : std::optional(request));
  for (const std::string& note : outcome.notes) std::cerr << note << '\n';
  Gradebook shown = outcome.gradebook;
  if (!student_.empty())
    std::erase_if(shown.marks, [&](const Mark& mark) { return mark.student != student_; });
  print(fmt::format("{}\n{}\n", to_text(marks_table(shown)),
                    join_parts({marks_advice(shown), "The gradebook and the feedback in " +
                                                         one_line(folder_) + " are up to date."},
                               "\n")));
  return exit_ok;
}

}  // namespace speedlab
