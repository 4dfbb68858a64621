#include <algorithm>
#include <array>
#include <iostream>

#include "app/cli_text.hpp"
#include "app/plan_flags.hpp"
#include "app/terminal_run.hpp"
#include "compute/analysis/exit_status.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/core/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/machine/system.hpp"
#include "compute/measure/limits.hpp"

namespace speedlab {
namespace {

void print(const std::string& text) {
  if (!(std::cout << text << std::flush)) {
    throw std::runtime_error("Cannot write to standard output.");
  }
}

/// The files that `run` and `show` can write.
class OutputFlags {
 public:
  void add_to(CLI::App& command) {
    for (Output& output : outputs_) {
      command.add_option(output.flag, output.file, output.help)->type_name("FILE");
    }
  }

  void require_distinct_files() const {
    for (const Output& output : outputs_) {
      if (output.file.empty() || std::ranges::count(outputs_, output.file, &Output::file) == 1) {
        continue;
      }
      throw InputError("Only one of --json, --csv and --markdown can write to " +
                       (output.file == "-" ? "standard output" : output.file) + ".");
    }
  }

  /// Whether every file was written. They come first, since a closed pipe ends the program.
  [[nodiscard]] bool write(const Report& report) const {
    bool all_written = true;
    for (const Output& output : outputs_) {
      if (output.file.empty() || output.file == "-") continue;
      try {
        write_file(output.file, output.text(report));
      } catch (const std::runtime_error& error) {
        std::cerr << "speedlab-cli: " << error.what() << '\n';
        all_written = false;
      }
    }
    const auto* piped = std::ranges::find(outputs_, "-", &Output::file);
    print(piped != outputs_.end() ? piped->text(report) : report_text(report));
    return all_written;
  }

 private:
  struct Output {
    const char* flag;
    const char* help;
    std::string (*text)(const Report&);
    std::string file;
  };

  std::array<Output, 3> outputs_{{
      {"--json", "Writes the report; - is standard output", to_json, ""},
      {"--csv", "Writes the results for a spreadsheet", report_csv, ""},
      {"--markdown", "Writes the table as Markdown", report_markdown, ""},
  }};
};

int run_command(const std::string& workload, const PlanFlags& flags, const OutputFlags& outputs) {
  Machine machine = describe_host();
  const Plan plan = flags.plan(workload, machine.cpu);
  machine.cuda = describe_cuda();
  require_gpu(plan, machine.cuda);

  const TerminalRun run = run_in_terminal(plan, machine);
  const bool written = outputs.write(run.report);
  if (run.interrupted) return exit_interrupted;
  return written ? exit_status_of(run.report, flags.names_backends()) : exit_failure;
}

int show_command(const std::string& file, const OutputFlags& outputs) {
  const Report report = load_report(file);
  return outputs.write(report) ? exit_status_of(report, false) : exit_failure;
}

int run_program(int argc, char** argv) {
  CLI::App program("Races serial, OpenMP and CUDA code on one problem, and checks every answer.",
                   "speedlab-cli");
  program.require_subcommand(0, 1);
  program.footer("Example: speedlab-cli run prime-count --size 1e7 --threads 2,4 --level all");
  const CLI::App* list = program.add_subcommand("list", "Lists the workloads, options and levels");
  const CLI::App* info = program.add_subcommand("info", "Describes this machine");

  CLI::App* run = program.add_subcommand("run", "Runs a workload and prints the results");
  std::string workload;
  OutputFlags outputs;
  run->add_option("WORKLOAD", workload, "One of those that 'list' shows")
      ->required()
      ->type_name("");
  outputs.add_to(*run);
  const PlanFlags flags(*run);

  CLI::App* show = program.add_subcommand("show", "Prints a saved report, or converts it");
  std::string file;
  show->add_option("REPORT.json", file, "A file written by --json or by the window")
      ->required()
      ->type_name("");
  outputs.add_to(*show);

  if (const auto status = parse_arguments(program, argc, argv)) return *status;
  outputs.require_distinct_files();
  if (run->parsed()) return run_command(workload, flags, outputs);
  if (show->parsed()) return show_command(file, outputs);
  if (list->parsed()) {
    print(catalog_text());
  } else if (info->parsed()) {
    Machine machine = describe_machine();
    machine.limits = measure_limits(machine, 0, {});
    print(machine_text(machine));
  } else {
    std::cerr << program.help();
    return exit_refused;
  }
  return exit_ok;
}

}  // namespace
}  // namespace speedlab

int main(int argc, char** argv) {
  return speedlab::run_guarded("speedlab-cli", [&] { return speedlab::run_program(argc, argv); });
}
