#include "ui/export_actions.hpp"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMessageBox>
#include <QToolButton>

#include "ui/charts/chart_export.hpp"
#include "ui/messages.hpp"
#include "ui/qt_text.hpp"

namespace speedlab {

ExportActions::ExportActions(ReportPane& pane, QMenu& menu, QSettings& settings)
    : QObject(&pane), pane_(pane), settings_(settings) {
  QAction* png = menu.addAction("&Export PNG…", QKeySequence("Ctrl+E"), this,
                                [this] { export_chart(default_export_size); });
  png->setObjectName("export-png");
  png->setIconText("Export PNG…");
  png->setToolTip("Save the chart as a 1920 × 1080 picture (Ctrl+E)");

  QMenu* others = menu.addMenu("Export Chart &As");
  for (const QSize size : {QSize(1024, 768), QSize(1280, 720), default_export_size,
                           QSize(2560, 1440), QSize(3840, 2160)}) {
    others->addAction(QString("PNG, %1 × %2…").arg(size.width()).arg(size.height()), this,
                      [this, size] { export_chart(size); });
  }

  QAction* copy =
      menu.addAction("&Copy Chart", QKeySequence("Ctrl+Shift+C"), this, &ExportActions::copy_chart);
  copy->setObjectName("copy-chart");
  copy->setIconText("Copy");
  copy->setToolTip("Copy the chart to the clipboard (Ctrl+Shift+C)");

  for (QAction* action : {copy, png}) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    if (action == png) {
      button->setMenu(others);
      button->setPopupMode(QToolButton::MenuButtonPopup);
    }
    pane.add_tool(button);
  }
  actions_ = {png, others->menuAction(), copy};
  set_enabled(false);
}

void ExportActions::set_enabled(bool enabled) {
  for (QAction* action : actions_) action->setEnabled(enabled);
}

void ExportActions::copy_chart() {
  QApplication::clipboard()->setImage(
      render_chart(pane_.chart(), default_export_size, Theme::matching(pane_.palette())));
  Q_EMIT done("Copied the chart");
}

void ExportActions::export_chart(QSize size) {
  save_as("PNG picture", "png", [&](const std::string& path) {
    save_chart(pane_.chart(), size, Theme::matching(pane_.palette()), path);
  });
}

void ExportActions::save_as(const QString& kind, const QString& suffix,
                            const std::function<void(const std::string&)>& write) {
  QFileDialog dialog(&pane_, "Save as " + kind, settings_.value("window/folder").toString(),
                     QString("%1 (*.%2)").arg(kind, suffix));
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(suffix);
  dialog.selectFile(qt(pane_.report()->plan.workload) + "." + suffix);
  if (dialog.exec() != QDialog::Accepted) return;
  const QString path = dialog.selectedFiles().front();
  try {
    write(path.toStdString());
    settings_.setValue("window/folder", QFileInfo(path).absolutePath());
    Q_EMIT done("Saved " + path);
  } catch (const std::runtime_error& error) {
    show_error(&pane_, qt(error.what()));
  }
}

}  // namespace speedlab
