// Measures how the real window responds: its start, its longest stall, and Cancel.
// With --clicks, it ends after the start and the clicks.
#include <fmt/format.h>

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>
#include <QTreeView>

#include <ctime>

#include "compute/base/quantities.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/platform/system.hpp"
#include "tests/support/made_up_report.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/window/main_window.hpp"

namespace speedlab {
namespace {

using namespace std::chrono_literals;

/// Unlike the time that passes, it does not grow while other programs have the cores.
Duration thread_cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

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

template <class Widget>
Widget& child_named(const MainWindow& window, const QString& name) {
  auto* widget = window.findChild<Widget*>(name);
  if (widget == nullptr) throw std::logic_error("The window has no " + name.toStdString());
  return *widget;
}

/// The window has a third of a second for what follows the click.
void measure_click(const QString& name, const std::function<void()>& click) {
  const auto start = Clock::now();
  QTimer::singleShot(0, click);
  Duration used = thread_cpu_time();
  Duration work{};
  const Duration stall = longest_stall_until([&] {
    const Duration before = std::exchange(used, thread_cpu_time());
    work = std::max(work, used - before);
    return Clock::now() - start > 333ms;
  });
  fmt::print("Click on {}: longest stall {}, and in CPU time {}\n", name.toStdString(),
             format_duration(stall), format_duration(work));
}

void measure_buttons(const MainWindow& window, const QStringList& names) {
  for (const QString& name : names)
    measure_click(name, [&button = child_named<QAbstractButton>(window, name)] { button.click(); });
}

/// Each is clicked for the first time.
void measure_clicks(MainWindow& window) {
  measure_buttons(window, {"open-levels", "open-options", "open-history"});
  auto& history = child_named<QTreeView>(window, "history");
  measure_click("the history's end", [&] { history.scrollToBottom(); });
  measure_click("a run in the history", [&] {
    const QModelIndex last = history.model()->index(history.model()->rowCount() - 1, 0);
    history.setFocus();
    QTest::mouseClick(history.viewport(), Qt::LeftButton, {}, history.visualRect(last).center());
  });
  if (!window.shown().report()) throw std::logic_error("The click opened no run.");
  for (const View view : {View::table, View::data, View::code, View::roofline, View::times})
    measure_click(qt(id_of(view)), [&] { window.show_view(view); });
  measure_buttons(window, {"open-results", "place-code-button", "place-class-button",
                           "place-lessons-button", "card-transpose", "study-next"});
  if (window.controller().machine().cuda.gpus.empty())  // With one, the lesson would run.
    measure_buttons(window, {"study-skip", "study-next"});
  measure_buttons(window, {"study-course", "place-compare-button", "help-button"});
  for (QWidget* other : QApplication::topLevelWidgets()) {
    if (other != &window) other->hide();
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
  if (argc > 1 && std::string_view(argv[1]) == "--clicks") return 0;
  measure_first_run(window);
  for (const int results : {1000, 10'000})
    measure_opening(window, results, folder.filePath("report.json").toStdString());
  measure_cancel("prime-count", "1e13", 1s);
  measure_cancel("matrix-multiply", "16384", 500ms);
  measure_cancel("matrix-multiply", "8192", 2s);
}
