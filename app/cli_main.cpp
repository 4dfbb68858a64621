#include <iostream>

#include "app/cli_text.hpp"
#include "app/output_flags.hpp"
#include "app/plan_flags.hpp"
#include "app/terminal_run.hpp"
#include "compute/analysis/exit_status.hpp"
#include "compute/core/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/lessons/lessons.hpp"
#include "compute/lessons/sources.hpp"
#include "compute/machine/system.hpp"
#include "compute/measure/limits.hpp"

namespace speedlab {
namespace {

/// The subcommands and their flags. Each one's action returns the exit status.
class Commands {
 public:
  explicit Commands(CLI::App& program) : program_(program) {
    add("list", "Lists the workloads, options and levels", [] { return printed(catalog_text()); });
    add("lessons", "Lists the lessons", [] { return printed(lessons_text(describe_host().cpu)); });
    add("info", "Describes this machine", [] { return info(); });

    CLI::App& run = add("run", "Runs a workload or a lesson, and prints the results",
                        [this] { return run_plan_of_flags(); });
    add_workload(run);
    outputs_.add_to(run);
    run_flags_.emplace(run);

    CLI::App& show = add("show", "Prints a saved report or a lesson's recording, or converts it",
                         [this] { return show_report(); });
    CLI::Option* report =
        show.add_option("REPORT.json", file_, "A file written by --json or by the window")
            ->type_name("");
    show.add_option("--lesson", lessons_, "Shows this lesson's recording")
        ->type_name("NAME")
        ->expected(1)
        ->excludes(report);
    outputs_.add_to(show);

    CLI::App& record = add("record", "Records all lessons, to show them on another machine",
                           [this] { return record_lessons(); });
    record.add_option("FOLDER", file_, "Gets a report for each lesson")->required()->type_name("");
    record.add_option("--lesson", lessons_, "Records only this one; may be repeated")
        ->type_name("NAME|FILE")
        ->allow_extra_args(false);

    CLI::App& standalone = add("standalone", "Writes a workload's textbook code as one .cu program",
                               [this] { return write_standalone(); });
    add_workload(standalone);
    standalone.add_option("--output", file_, "Where it goes (default: standard output)")
        ->type_name("FILE");
    standalone_flags_.emplace(standalone);
  }

  [[nodiscard]] int run_chosen() const {
    for (const auto& [command, action] : actions_) {
      if (command->parsed()) return action();
    }
    std::cerr << program_.help();
    return exit_refused;
  }

 private:
  CLI::App& add(const char* name, const char* help, std::function<int()> action) {
    CLI::App* command = program_.add_subcommand(name, help);
    actions_.emplace_back(command, std::move(action));
    return *command;
  }

  void add_workload(CLI::App& command) {
    command.add_option("WORKLOAD", workload_, "One of those that 'list' shows")->type_name("");
  }

  static int printed(const std::string& text) {
    print(text);
    return exit_ok;
  }

  static int info() {
    Machine machine = describe_machine();
    machine.limits = measure_limits(machine, 0, {});
    return printed(machine_text(machine));
  }

  /// The plan of the workload or of the lesson, and that lesson's script.
  [[nodiscard]] std::pair<Plan, std::optional<Script>> chosen(const PlanFlags& flags,
                                                              const CpuInfo& cpu) const {
    const std::optional<Lesson> lesson = flags.lesson(cpu);
    if (lesson.has_value() == !workload_.empty()) {
      throw InputError("Name either a WORKLOAD or a --lesson. 'list' and 'lessons' show them.");
    }
    if (lesson) return {lesson->plan, lesson->script};
    return {flags.plan(workload_, cpu), std::nullopt};
  }

  [[nodiscard]] int run_plan_of_flags() const {
    outputs_.require_distinct_files();
    Machine machine = describe_host();
    const auto [plan, script] = chosen(*run_flags_, machine.cpu);
    machine.cuda = describe_cuda();
    require_gpu(plan, machine.cuda);

    TerminalRun run = run_in_terminal(plan, machine);
    run.report.script = script;
    const bool written = outputs_.write(run.report);
    if (run.interrupted) return exit_interrupted;
    return written ? exit_status_of(run.report, run_flags_->names_backends()) : exit_failure;
  }

  [[nodiscard]] int show_report() const {
    outputs_.require_distinct_files();
    if (file_.empty() && lessons_.empty()) throw InputError("Name a REPORT.json or a --lesson.");
    const Report report = lessons_.empty()
                              ? load_report(file_)
                              : find_recording(find_lesson(lessons_.front(), describe_host().cpu));
    return outputs_.write(report) ? exit_status_of(report, false) : exit_failure;
  }

  [[nodiscard]] int record_lessons() const {
    Machine machine = describe_machine();
    std::vector<Lesson> lessons;
    for (const std::string& typed : lessons_) {
      Lesson& lesson = lessons.emplace_back(find_lesson(typed, machine.cpu));
      if (lesson.name.empty()) lesson.name = std::filesystem::path(typed).stem().stem().string();
    }
    if (lessons.empty()) lessons = built_in_lessons(machine.cpu);
    prepare_recordings_folder(file_);
    if (machine.cuda.gpus.empty())
      std::cerr << "The recordings will lack CUDA. " << machine.cuda.obstacle << '\n';

    for (const Lesson& lesson : lessons) {
      TerminalRun run = run_in_terminal(plan_to_record(lesson), machine);
      if (run.interrupted) return exit_interrupted;
      machine = run.report.machine;  // Its limits need not be measured again.
      run.report.script = lesson.script;
      save_recording(run.report, file_, lesson.name);
      print(recording_path(file_, lesson.name).string() + "\n");
    }
    return exit_ok;
  }

  [[nodiscard]] int write_standalone() const {
    const Plan plan = chosen(*standalone_flags_, describe_host().cpu).first;
    const std::string program =
        standalone_program(plan, std::filesystem::path(file_).filename().string());
    if (file_.empty() || file_ == "-") return printed(program);
    write_file(file_, program);
    return exit_ok;
  }

  CLI::App& program_;
  std::vector<std::pair<const CLI::App*, std::function<int()>>> actions_;
  std::string workload_;
  std::string file_;
  std::vector<std::string> lessons_;
  OutputFlags outputs_;
  std::optional<PlanFlags> run_flags_;
  std::optional<PlanFlags> standalone_flags_;
};

int run_program(int argc, char** argv) {
  CLI::App program("Races serial, OpenMP and CUDA code on one problem, and checks every answer.",
                   "speedlab-cli");
  program.require_subcommand(0, 1);
  program.footer("Example: speedlab-cli run prime-count --size 1e7 --threads 2,4 --level all");
  Commands commands(program);
  if (const auto status = parse_arguments(program, argc, argv)) return *status;
  return commands.run_chosen();
}

}  // namespace
}  // namespace speedlab

int main(int argc, char** argv) {
  return speedlab::run_guarded("speedlab-cli", [&] { return speedlab::run_program(argc, argv); });
}
