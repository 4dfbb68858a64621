#include "ui/panels/marking/autograder_export.hpp"

#include <QMainWindow>
#include <QStatusBar>

#include <thread>

#include "compute/marking/uploads/autograder.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/mailbox.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// Packing the libraries takes seconds. A window that closes meanwhile waits for the whole zip.
class AutograderExport : public QObject {
 public:
  AutograderExport(QMainWindow& window, const Lab& lab, const QString& path) : QObject(&window) {
    window.statusBar()->showMessage("Writing the autograder…");
    worker_ = std::jthread([this, &window, lab, path] {
      QString words;
      auto* show = &show_note;
      try {
        words = "The autograder is " + path + "\n\n" +
                qt_lines(write_autograder(lab, {}, path.toStdString())).replace('\n', ' ');
      } catch (const std::exception& error) {
        words = qt(error.what());
        show = &show_error;
      }
      mailbox_.post([this, &window, show, words] {
        window.statusBar()->clearMessage();
        show(&window, words);
        deleteLater();
      });
    });
  }

 private:
  Mailbox mailbox_;
  std::jthread worker_;  ///< It posts to this object, so it comes last.
};

}  // namespace

void export_autograder(QMainWindow& window, QSettings& settings, const Lab& lab) {
  const QString path =
      ask_file_to_save(&window, settings, qt(lab.id + "-autograder"), {"Zip archive", "zip"});
  if (!path.isEmpty()) new AutograderExport(window, lab, path);
}

}  // namespace speedlab
