#include <QApplication>

#include <iostream>

#include "app/plan_flags.hpp"
#include "app/terminal_run.hpp"
#include "compute/analysis/exit_status.hpp"
#include "compute/core/errors.hpp"
#include "compute/machine/interrupt.hpp"
#include "compute/workloads/catalog.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/charts/times_plot.hpp"
#include "ui/main_window.hpp"

namespace speedlab {
namespace {

int write_picture(const Plan& plan, const PlanFlags& flags, const std::string& path) {
  const Machine machine = describe_machine();
  require_gpu(plan, machine.cuda);
  const TerminalRun run = run_in_terminal(plan, machine);
  const std::vector<Page> pages = pages_of(run.report);
  save_chart(plot_times(times_chart(run.report, pages.front()), TimeAxis::linear),
             default_export_size, Theme::light(), path);
  if (pages.size() > 1 && pages.front().points.size() == 1) {
    std::cerr << "The results do not fit in one chart. It shows " << pages.front().label << ".\n";
  }
  return run.interrupted ? exit_interrupted : exit_status_of(run.report, flags.names_backends());
}

int open_window(const std::optional<Plan>& plan, bool run_at_once) {
  QSettings settings(QSettings::IniFormat, QSettings::UserScope, "speedlab", "speedlab");
  MainWindow window(settings);
  if (plan) window.show_plan(*plan);
  window.show();
  if (run_at_once) window.run();
  const InterruptHandler on_interrupt([&] {
    QMetaObject::invokeMethod(&window, [&] {
      window.close();
      QApplication::exit(exit_interrupted);
    });
  });
  return QApplication::exec();
}

/// Qt would abort the program, with advice to reinstall it.
void require_display() {
  for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
    if (!qEnvironmentVariableIsEmpty(variable)) return;
  }
  throw std::runtime_error(
      "There is no display for the window. Use --png FILE for a chart, or speedlab-cli for a "
      "table.");
}

int run_program(int argc, char** argv) {
  CLI::App program("Races serial, OpenMP and CUDA code on one problem, and draws the times.",
                   "speedlab");
  program.footer("Example: speedlab matrix-add --level all --png chart.png");
  std::string workload;
  bool run_at_once = false;
  std::string png;
  program.add_option("WORKLOAD", workload, "One of those that 'speedlab-cli list' shows")
      ->type_name("");
  program.add_flag("--run", run_at_once, "Starts the run as the window opens");
  const CLI::Option* wants_png =
      program.add_option("--png", png, "Runs, writes the chart and exits; needs no display")
          ->type_name("FILE");
  const PlanFlags flags(program);
  if (const auto status = parse_arguments(program, argc, argv)) return *status;

  std::optional<Plan> plan;
  if (!workload.empty() || flags.any_given() || *wants_png) {
    plan = flags.plan(workload.empty() ? default_workload().id : workload, describe_host().cpu);
  }
  if (*wants_png) qputenv("QT_QPA_PLATFORM", "offscreen");
  require_display();
  int own_arguments = 1;  // Qt would take some of ours for its own.
  const QApplication application(own_arguments, argv);
  set_up_application();
  return plan && *wants_png ? write_picture(*plan, flags, png) : open_window(plan, run_at_once);
}

}  // namespace
}  // namespace speedlab

int main(int argc, char** argv) {
  return speedlab::run_guarded("speedlab", [&] { return speedlab::run_program(argc, argv); });
}
