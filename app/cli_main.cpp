#include <iostream>

#include "app/cli_text.hpp"
#include "app/plan_flags.hpp"
#include "app/terminal_run.hpp"
#include "compute/analysis/exit_status.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/machine/system.hpp"

namespace speedlab {
namespace {

void print(const std::string& text) {
  if (!(std::cout << text << std::flush)) {
    throw std::runtime_error("Cannot write to standard output.");
  }
}

int run_command(const std::string& workload, const PlanFlags& flags, const std::string& json) {
  Machine machine = describe_host();
  const Plan plan = flags.plan(workload, machine.cpu);
  machine.cuda = describe_cuda();
  require_gpu(plan, machine.cuda);

  const TerminalRun run = run_in_terminal(plan, machine);
  print(json == "-" ? to_json(run.report) : report_text(run.report));
  if (!json.empty() && json != "-") write_file(json, to_json(run.report));
  return run.interrupted ? exit_interrupted : exit_status_of(run.report, flags.names_backends());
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
  std::string json;
  run->add_option("WORKLOAD", workload, "One of those that 'list' shows")
      ->required()
      ->type_name("");
  run->add_option("--json", json, "Writes the report; - is standard output")->type_name("FILE");
  const PlanFlags flags(*run);

  if (const auto status = parse_arguments(program, argc, argv)) return *status;
  if (run->parsed()) return run_command(workload, flags, json);
  if (list->parsed()) {
    print(catalog_text());
  } else if (info->parsed()) {
    print(machine_text(describe_machine()));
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
