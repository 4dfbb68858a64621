#include "ui/window/view_menu.hpp"

#include <QActionGroup>
#include <QApplication>

namespace speedlab {

void set_up_view_menu(QMenu& menu, ReportPane& pane, QSettings& settings,
                      const std::function<void(bool hide_bars)>& project) {
  menu.addAction("&Projector", Qt::Key_F11, &menu, [project] { project(false); })
      ->setObjectName("project");
  menu.addAction("Projector, with the Bars &Hidden", QKeySequence("Shift+F11"), &menu,
                 [project] { project(true); })
      ->setObjectName("project-hidden");
  menu.addSeparator();
  QAction* logarithmic = menu.addAction("&Log Axis", QKeySequence("Ctrl+L"));
  logarithmic->setObjectName("log-axis");
  logarithmic->setIconText("Log axis");
  logarithmic->setToolTip("Show all levels as dots on one logarithmic axis (Ctrl+L)");
  logarithmic->setCheckable(true);
  QObject::connect(logarithmic, &QAction::toggled, &pane, [&pane](bool on) {
    pane.set_time_axis(on ? TimeAxis::logarithmic : TimeAxis::linear);
  });
  QAction* kernels = menu.addAction("&Kernels Alone", QKeySequence("Ctrl+J"));
  kernels->setObjectName("kernels-alone");
  kernels->setIconText("Kernels");
  kernels->setToolTip("Leave the copies out of CUDA's and OpenCL's bars (Ctrl+J)");
  kernels->setCheckable(true);
  QObject::connect(kernels, &QAction::toggled, &pane, &ReportPane::show_kernels_alone);
  pane.add_switches(*logarithmic, *kernels);

  menu.addSeparator();
  auto* themes = new QActionGroup(&menu);
  const Theme of_desktop = Theme::matching(QApplication::palette());
  const QString remembered = settings.value("window/theme", "system").toString();
  const auto add_theme = [&](const QString& id, const QString& title, const Theme& theme) {
    QAction* action = menu.addAction(title, &menu, [&settings, id, theme] {
      QApplication::setPalette(theme.palette());
      settings.setValue("window/theme", id);
    });
    action->setObjectName("theme-" + id);
    action->setCheckable(true);
    themes->addAction(action);
    if (id != remembered) return;
    action->setChecked(true);
    QApplication::setPalette(theme.palette());
  };
  add_theme("system", "Follow the De&sktop", of_desktop);
  add_theme("light", "Li&ght", Theme::light());
  add_theme("dark", "&Dark", Theme::dark());
}

}  // namespace speedlab
