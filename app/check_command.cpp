#include "app/check_command.hpp"

#include "app/output_flags.hpp"
#include "compute/analysis/check_words.hpp"
#include "compute/analysis/exit_status.hpp"
#include "compute/formats/check_json.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/interrupt.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {

CheckCommand::CheckCommand(Session& session, const CodeCommands::AddCommand& add)
    : session_(session) {
  CLI::App& command = add("check", "Finds the faulty and the slow lines of a file; needs no GPU",
                          [this] { return check(); });
  command
      .add_option("ARGUMENTS", words_,
                  "WORKLOAD and FILE. With no workload and no --lab, FILE is a whole program")
      ->type_name("")
      ->expected(1, 2)
      ->required();
  command.add_option("--json", json_, "Also writes the findings here; - is standard output")
      ->type_name("FILE");
  flags_.emplace(command, session.catalog()).add_code_flags(false);
  command.remove_option(command.get_option("--lesson"));
  CLI::App& plan = *command.get_option_group("Plan");
  plan.description("");
  for (const char* unused : {"--backend", "--level", "--runs", "--gpu", "--trace"})
    plan.remove_option(plan.get_option(unused));
  plan.get_option("--size")->type_name("N")->description(
      "The size to run at, and to count a kernel's accesses at; or a program's argument");
  plan.get_option("--block")->type_name("THREADS");
}

CheckRequest CheckCommand::request() const {
  if (flags_->lab() && words_.size() == 2) throw InputError("Name either a WORKLOAD or a --lab.");
  const bool is_program = !flags_->lab() && words_.size() == 1;
  // A program's flags are read as those of the workload that takes the widest sizes.
  PlanText text = flags_->text(is_program ? "prime-count" : words_.front());
  if (is_program && (text.blocks || text.threads || !text.options.empty()))
    throw InputError("A whole program chooses its own threads, block and options.");
  const bool has_size = text.sizes.has_value();
  if (!has_size && is_program) text.sizes = "1";
  CheckRequest request{load_code_file(words_.back()),
                       parse_plan(text, session_.catalog(), describe_host().cpu)};
  request.file.flags = parse_flags(flags_->compiler_flags());
  Plan& plan = request.plan;
  if (plan.sizes.size() > 1 || plan.blocks.size() > 1 || plan.threads.size() > 1 ||
      fixed_options(plan).size() < plan.options.size())
    throw InputError(
        "A check takes one size, one thread count, one block and one value of each option.");
  if (has_size) request.size = plan.sizes.front();
  if (is_program) plan.workload.clear();
  return request;
}

int CheckCommand::check() const {
  const bool json_is_printed = json_ == "-" || (!json_.empty() && is_standard_output(json_));
  if (!json_.empty() && !json_is_printed) {
    InputFiles inputs = flags_->input_files();
    inputs.add_code(words_.back());
    inputs.require_spared(json_);
    require_writable(json_);
  }
  std::stop_source cancel;
  const InterruptHandler on_interrupt([&] { cancel.request_stop(); });
  const CheckReport report = session_.check(request(), cancel.get_token());
  if (!json_.empty() && !json_is_printed) write_file(json_, to_json(report));
  print(json_is_printed ? to_json(report) : check_text(report));
  return exit_status_of(report);
}

}  // namespace speedlab
