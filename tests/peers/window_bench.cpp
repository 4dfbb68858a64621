// Measures how the real window responds: its start, its longest stall, and Cancel.
#include <fmt/format.h>

#include <QApplication>
#include <QTemporaryDir>
#include <QTimer>

#include "compute/base/quantities.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/platform/system.hpp"
#include "tests/support/made_up_report.hpp"
#include "ui/window/main_window.hpp"

namespace speedlab {
namespace {

using namespace std::chrono_literals;

/// Runs the event loop until `done`, and returns the longest time between two 5 ms ticks.
Duration longest_stall_until(const std::function<bool()>& done) {
  QEventLoop loop;
  QTimer ticker;
  auto latest = Clock::now();
  Duration longest{};
  QObject::connect(&ticker, &QTimer::timeout, [&] {
    longest = std::max<Duration>(longest, Clock::now() - latest);
    latest = Clock::now();
    if (done()) loop.quit();
  });
  ticker.start(5ms);
  loop.exec();
  return longest;
}

Plan plan_of(const char* workload, const char* size, const CpuInfo& cpu) {
  PlanText text;
  text.workload = workload;
  text.sizes = size;
  return testing::parse_plan(text, cpu);
}

void measure_first_run(MainWindow& window) {
  const auto start = Clock::now();
  window.run();
  const Duration stall = longest_stall_until([&] { return !window.controller().is_running(); });
  fmt::print("First run: {}, longest stall {}\n", format_duration(Clock::now() - start),
             format_duration(stall));
  for (const Result& result : window.controller().report().results) {
    if (!result.measurement()) continue;
    fmt::print("  {}: {}\n", id_of(result.job.backend),
               format_duration(result.measurement()->time.median));
  }
}

/// Opens and draws a stored report of made-up results: 250 sizes for each thread count.
void measure_opening(MainWindow& window, int results, const std::string& path) {
  testing::MadeUpReport made_up;
  for (int index = 0; index < results; ++index) {
    made_up.size(1 + index % 250).threads(1 + index / 250).passed(Backend::openmp, 1 + index);
  }
  Report report = made_up.report();
  for (Result& result : report.results) {
    testing::retime(result,
                    [](Measurement& times) { times.samples.resize(160, times.time.median); });
  }
  write_file(path, to_json(report));

  const auto start = Clock::now();
  window.show_report(testing::load_report(path));
  QApplication::processEvents();
  window.grab();
  fmt::print("Opening {} results: {}\n", results, format_duration(Clock::now() - start));
}

void fill_history(const std::filesystem::path& folder, int runs) {
  const History history(folder, testing::session().catalog());
  testing::MadeUpReport made_up;
  made_up.passed(Backend::serial, 8).passed(Backend::openmp, 3).passed(Backend::cuda, 1);
  const std::string first = History::new_id();
  history.save(first, made_up.report());
  for (int run = 1; run < runs; ++run)
    std::filesystem::copy_file(history.path_of(first), history.path_of(History::new_id()));
}

/// Each is clicked for the first time, and then the window has half a second for what follows.
void measure_clicks(MainWindow& window) {
  for (const char* name : {"place-code-button", "place-lessons-button", "place-class-button",
                           "place-compare-button", "open-history"}) {
    auto* button = window.findChild<QAbstractButton*>(name);
    if (button == nullptr) throw std::logic_error(fmt::format("The window has no {}.", name));
    const auto start = Clock::now();
    QTimer::singleShot(0, button, &QAbstractButton::click);
    const Duration stall = longest_stall_until([&] { return Clock::now() - start > 500ms; });
    fmt::print("Click on {}: longest stall {}\n", name, format_duration(stall));
  }
}

/// The window shows a cancel at once, so this times the end of the background thread.
void measure_cancel(const char* workload, const char* size, Duration delay) {
  auto controller = std::make_unique<RunController>(testing::session());
  controller->start(plan_of(workload, size, controller->machine().cpu));
  const auto start = Clock::now();
  longest_stall_until([&] { return Clock::now() - start > delay; });
  const auto cancelled = Clock::now();
  controller.reset();
  fmt::print("Cancel of {} {} after {}: {}\n", workload, size, format_round_duration(delay),
             format_duration(Clock::now() - cancelled));
}

}  // namespace
}  // namespace speedlab

int main(int argc, char** argv) {
  using namespace speedlab;
  const QTemporaryDir folder;
  fill_history(folder.filePath("history").toStdString(), 10'000);
  const auto start = Clock::now();
  const QApplication application(argc, argv);
  set_up_application();
  QSettings settings(folder.filePath("speedlab.ini"), QSettings::IniFormat);
  MainWindow window(testing::session(), settings, folder.filePath("history").toStdString());
  window.show();
  window.grab();
  fmt::print("Window drawn, with 10,000 runs in the history: {}\n",
             format_duration(Clock::now() - start));

  measure_clicks(window);
  measure_first_run(window);
  for (const int results : {1000, 10'000})
    measure_opening(window, results, folder.filePath("report.json").toStdString());
  measure_cancel("prime-count", "1e13", 1s);
  measure_cancel("matrix-multiply", "16384", 500ms);
  measure_cancel("matrix-multiply", "8192", 2s);
}
