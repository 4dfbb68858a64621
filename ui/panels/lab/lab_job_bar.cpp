#include "ui/panels/lab/lab_job_bar.hpp"

#include <QHBoxLayout>
#include <QPushButton>

#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

std::function<void()> end_of_lab_job(const LabJobBar::Work& work, const LabJobBar::Failed& failed,
                                     const std::stop_token& stop, const TrialListener& tell) {
  try {
    return work(stop, tell);
  } catch (const std::exception& error) {
    return
        [failed, cause = stop.stop_requested() ? QString() : qt(error.what())] { failed(cause); };
  }
}

}  // namespace

LabJobBar::LabJobBar(RunController& controller) : controller_(controller), doing_(plain_label()) {
  doing_->setObjectName("lab-doing");
  progress_->setObjectName("lab-progress");
  progress_->setAccessibleName("Progress");
  auto* stop = new QPushButton(named_icon("stop-fill"), "Cancel");
  stop->setObjectName("lab-cancel");
  stop->setAccessibleName(stop->text());
  connect(stop, &QPushButton::clicked, this, &LabJobBar::cancel);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(doing_, 2);
  row->addWidget(progress_, 1);
  row->addWidget(stop);
  hide();
}

void LabJobBar::require_idle() const {
  if (controller_.is_marking()) throw InputError(marking_has_the_machine);
  if (controller_.is_running()) throw InputError(run_has_the_machine);
}

void LabJobBar::start(const QString& title, const Work& work, const Failed& failed) {
  require_idle();
  is_running_ = true;
  doing_->setText(title + "…");
  progress_->setRange(0, 0);
  show();
  controller_.set_marking(true);
  const TrialListener tell = [this](const std::string& doing, double share) {
    mailbox_.post([this, doing, share] {
      if (!worker_.get_stop_token().stop_requested()) doing_->setText(qt(doing));
      progress_->setRange(0, 100);
      progress_->setValue(static_cast<int>(100 * share));
    });
  };
  worker_ = std::jthread([this, work, failed, tell](const std::stop_token& stop) {
    mailbox_.post([this, announce = end_of_lab_job(work, failed, stop, tell)] {
      is_running_ = false;
      hide();
      controller_.set_marking(false);
      announce();
    });
  });
}

void LabJobBar::cancel() {
  if (!is_running_) return;
  doing_->setText("Ending…");
  worker_.request_stop();
}

}  // namespace speedlab
