#include "ui/main_window.hpp"

#include <QApplication>
#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QScrollArea>

#include "ui/messages.hpp"
#include "ui/status_strip.hpp"
#include "ui/view_menu.hpp"

namespace speedlab {
namespace {

/// A layout's focusable widgets in reading order.
void collect_focusable(const QLayout& layout, QList<QWidget*>& widgets) {
  for (int index = 0; index < layout.count(); ++index) {
    QLayoutItem* item = layout.itemAt(index);
    QWidget* widget = item->widget();
    if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) {
      widgets << widget;
    } else if (const QLayout* inner = widget != nullptr ? widget->layout() : item->layout()) {
      collect_focusable(*inner, widgets);
    }
  }
}

}  // namespace

void set_up_application() {
  QApplication::setApplicationName("Speedlab");
  QApplication::setDesktopFileName("speedlab");
  QApplication::setWindowIcon(QIcon(":/speedlab.png"));
  QApplication::setStyle("Fusion");  // The one built-in style that follows a palette everywhere.
  QFont font = QApplication::font();
  font.setFamilies({"Inter", font.family()});
  font.setPointSizeF(std::max(font.pointSizeF(), 10.0));
  QApplication::setFont(font);
}

MainWindow::MainWindow(QSettings& settings)
    : settings_(settings), form_(new PlanForm(controller_.machine(), settings)) {
  setWindowTitle("Speedlab");
  auto* centre = new QWidget;
  auto* layout = new QHBoxLayout(centre);
  layout->setContentsMargins(0, 4, 10, 0);
  layout->setSpacing(2);
  layout->addWidget(make_side());
  layout->addWidget(pane_, 1);
  setCentralWidget(centre);
  setStatusBar(new StatusStrip(controller_));
  make_menus();
  order_tabs();
  show_running(false);
  pane_->show_welcome(controller_.machine());

  // Drawing takes a core from the run, so results that come in quick succession are drawn together.
  refresh_.setSingleShot(true);
  connect(&refresh_, &QTimer::timeout, this, &MainWindow::show_run);
  connect(&controller_, &RunController::report_changed, this, [this] {
    if (!refresh_.isActive())
      refresh_.start(controller_.report().results.size() > 100 ? 1000 : 100);
  });
  connect(&controller_, &RunController::started, this, [this] { show_running(true); });
  connect(&controller_, &RunController::finished, this, [this] { show_running(false); });
  connect(&controller_, &RunController::started, this, &MainWindow::show_run);
  connect(&controller_, &RunController::finished, this, &MainWindow::show_run);
  connect(&controller_, &RunController::machine_known, this, [this] {
    form_->set_machine(controller_.machine());
    pane_->show_welcome(controller_.machine());
  });
  connect(form_, &PlanForm::rebuilt, this, &MainWindow::order_tabs);

  if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
    const QSize room = screen()->availableSize();
    resize(QSize(1280, 800).expandedTo(room * 0.6).boundedTo(room));
  }
}

QWidget* MainWindow::make_side() {
  auto* scroller = new QScrollArea;
  scroller->setWidget(form_);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(
      form_, &PlanForm::error_focused, scroller,
      [scroller](QWidget* field) { scroller->ensureWidgetVisible(field); }, Qt::QueuedConnection);

  run_button_->setObjectName("run");
  run_button_->setStyleSheet(
      "QPushButton { background: #0072B2; color: white; font-weight: bold; padding: 0.6em;"
      "  border: 2px solid #0072B2; border-radius: 5px; margin: 4px 9px; }"
      "QPushButton:hover, QPushButton:pressed { background: #005A8E; }"
      "QPushButton:focus { border-color: #56B4E9; }");
  connect(run_button_, &QPushButton::clicked, this,
          [this] { controller_.is_running() ? controller_.cancel() : run(); });

  auto* side = new QWidget;
  side->setFixedWidth(side->fontMetrics().horizontalAdvance('0') * 35);
  auto* layout = new QVBoxLayout(side);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(scroller, 1);
  layout->addWidget(run_button_);
  return side;
}

void MainWindow::make_menus() {
  QMenu* file = menuBar()->addMenu("&File");
  QMenu* run_menu = menuBar()->addMenu("&Run");
  set_up_view_menu(*menuBar()->addMenu("&View"), *pane_, settings_);

  exports_ = new ExportActions(*pane_, *file, settings_);
  connect(exports_, &ExportActions::done, this,
          [this](const QString& message) { statusBar()->showMessage(message); });
  file->addSeparator();
  file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

  run_action_ = run_menu->addAction("&Run", this, &MainWindow::run);
  run_action_->setShortcuts({Qt::Key_F5, QKeySequence("Ctrl+R")});
  cancel_action_ =
      run_menu->addAction("&Cancel", Qt::Key_Escape, &controller_, &RunController::cancel);

  QMenu* help = menuBar()->addMenu("&Help");
  help->addAction("&Reading the Results", Qt::Key_F1, this, [this] { show_help(this); });
  help->addAction("&About Speedlab", this, [this] { show_about(this); });
}

void MainWindow::order_tabs() {
  QList<QWidget*> widgets;
  collect_focusable(*form_->layout(), widgets);
  widgets << run_button_;
  for (qsizetype index = 1; index < widgets.size(); ++index) {
    setTabOrder(widgets[index - 1], widgets[index]);
  }
}

void MainWindow::run() {
  if (controller_.is_running()) return;
  if (const std::optional<Plan> plan = form_->submit()) controller_.start(*plan);
}

void MainWindow::show_running(bool running) {
  run_button_->setText(running ? "Cancel" : "Run");
  run_button_->setToolTip(running ? "Esc" : "F5");
  run_action_->setEnabled(!running);
  cancel_action_->setEnabled(running);
}

void MainWindow::show_run() {
  refresh_.stop();
  pane_->show_report(std::make_shared<const Report>(controller_.report()));
  exports_->set_enabled(true);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    run();
  } else {
    QMainWindow::keyPressEvent(event);
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  controller_.cancel();
  form_->remember();
  settings_.setValue("window/geometry", saveGeometry());
  event->accept();
}

}  // namespace speedlab
