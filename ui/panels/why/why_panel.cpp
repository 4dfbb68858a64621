#include "ui/panels/why/why_panel.hpp"

#include "ui/common/qt_text.hpp"

namespace speedlab {

WhyPanel::WhyPanel(const QString& name, bool is_own)
    : name_(name), is_own_(is_own), state_(plain_label()) {
  setObjectName(name + "-panel");
  state_->setObjectName(name + "-state");
  state_->setMinimumWidth(1);  // A long name must not widen the window.
  progress_->setObjectName(name + "-progress");
  progress_->setAccessibleName("Progress of the explanation");
  progress_->setTextVisible(false);
  progress_->setFixedHeight(fontMetrics().height() / 2);
  button_->setObjectName(name + "-state-button");
  connect(button_, &QPushButton::clicked, this,
          [this] { Q_EMIT doing_ ? requests_->cancel_wanted() : requests_->again_wanted(); });
  page_->setObjectName(name + "-page");
  page_->setAccessibleName("Why it is slow");
  page_->setWidgetResizable(true);
  page_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  // A bar that came and went would wrap the text anew, and so decide its own need.
  page_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  page_->setBackgroundRole(QPalette::Base);
  setFocusProxy(page_);

  const int gap = fontMetrics().height() / 4;
  auto* grid = new QGridLayout(strip_);
  grid->setContentsMargins(2 * gap, gap, gap, gap);
  grid->setVerticalSpacing(0);
  grid->setColumnStretch(0, 1);
  grid->addWidget(state_, 0, 0);
  grid->addWidget(progress_, 1, 0);
  grid->addWidget(button_, 0, 1, 2, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(strip_);
  layout->addWidget(page_, 1);
  show_explained(nullptr);
}

void WhyPanel::show_explained(const Explained* explained) {
  // One of its buttons may be in the middle of a click.
  if (QWidget* old = page_->takeWidget()) old->deleteLater();
  has_sheet_ = explained != nullptr;
  ending_.clear();
  if (has_sheet_) {
    page_->setWidget(new WhySheet(name_, *explained, is_own_, *requests_));
  } else {
    QLabel* invitation = plain_label(
        "Why? measures where this file spends its time, and says what to try next. It takes a few "
        "seconds, and needs no GPU.");
    invitation->setAlignment(Qt::AlignTop);
    invitation->setMargin(fontMetrics().height());
    page_->setWidget(invitation);
  }
  show_state();
}

void WhyPanel::set_stale(const QString& words) {
  stale_ = words;
  show_state();
}

void WhyPanel::show_progress(const QString& doing, double share) {
  doing_ = doing;
  progress_->setValue(static_cast<int>(100 * share));
  show_state();
}

void WhyPanel::end_progress(const QString& words) {
  doing_.reset();
  ending_ = words;
  show_state();
}

void WhyPanel::show_state() {
  const QString words = doing_ ? *doing_ + "…" : (ending_ + ' ' + stale_).trimmed();
  state_->setText(words);
  progress_->setVisible(doing_.has_value());
  if (doing_) {
    button_->setText("Cancel");
  } else {
    button_->setText(has_sheet_ ? "Explain Again" : "Explain");
  }
  button_->setToolTip(doing_ ? "Esc" : "F9");
  strip_->setVisible(!words.isEmpty());
}

}  // namespace speedlab
