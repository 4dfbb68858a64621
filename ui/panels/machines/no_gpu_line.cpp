#include "ui/panels/machines/no_gpu_line.hpp"

#include <QHBoxLayout>

#include "compute/analysis/device.hpp"
#include "ui/common/link_button.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

NoGpuLine::NoGpuLine(const RunController& controller, const ShownReport& shown, QWidget* parent)
    : QWidget(parent), controller_(controller), shown_(shown), words_(plain_label()) {
  setObjectName("no-gpu");
  words_->setObjectName("no-gpu-words");
  words_->setWordWrap(false);
  words_->setMinimumWidth(1);  // A long name must not widen the window.
  words_->setForegroundRole(QPalette::PlaceholderText);
  auto* recording = new LinkButton("no-gpu-recording", "Show a recorded GPU run");
  auto* machine = new LinkButton("no-gpu-machine", "Use another machine");
  auto* why = new LinkButton("no-gpu-why", "Why?");
  why->setAccessibleName("Why is there no GPU?");
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(words_);
  for (LinkButton* button : {why, recording, machine}) layout->addWidget(button);
  layout->addStretch();

  connect(recording, &LinkButton::clicked, this, &NoGpuLine::recording_wanted);
  connect(machine, &LinkButton::clicked, this, &NoGpuLine::machine_wanted);
  connect(why, &LinkButton::clicked, this, [this] {
    const QString on_opencl =
        "No OpenCL driver offers a GPU. One comes with the graphics driver from Intel, "
        "AMD or NVIDIA.\n\n";
    const Machine& known = controller_.machine();
    show_note(this, (known.opencl.advice.empty() ? on_opencl : "") + qt(why_no_gpu(known)));
  });
  connect(&controller, &RunController::machine_known, this, &NoGpuLine::follow);
  connect(&shown, &ShownReport::changed, this, &NoGpuLine::follow);
  follow();
}

bool NoGpuLine::lacks_linux() const {
  return !controller_.is_far() && !controller_.session().code_obstacle().empty();
}

void NoGpuLine::follow() {
  const Machine& machine = controller_.machine();
  const QString place = machine.host.empty() ? "here" : "on " + qt(machine.host);
  QString cause = "No GPU here, so CUDA gets no bar.";
  // Its speedlab-cli may be one without CUDA, which sees no GPU.
  if (!machine.host.empty()) cause = "CUDA cannot run " + place + ", so it gets no bar.";
  if (lacks_linux()) cause = "No OpenCL GPU here, and CUDA needs Linux or WSL.";
  words_->setText(machine.opencl.advice.empty()
                      ? cause
                      : "No working GPU driver " + place + ", so there is no GPU bar.");
  // It would be untrue above a report that has a device's bars, and a lesson makes its own offer.
  const bool shows_gpu =
      shown_.report() && (shown_.report()->gpu() != nullptr || has_device(*shown_.report()));
  setHidden(machine.cuda.obstacle.empty() || machine.opencl.has_gpu() || shows_gpu ||
            shown_.question());
}

}  // namespace speedlab
