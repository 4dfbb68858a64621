#include "ui/charts/bar_links.hpp"

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr const char* bar_link_text = "Why?";
constexpr TextStyle bar_link_style{0.88, {}};

}  // namespace

BarLinks::BarLinks(QWidget& plot, QWidget& view, std::function<bool(const Job&)> wants)
    : QObject(&plot), plot_(plot), view_(view), wants_(std::move(wants)) {}

void BarLinks::ask_for_room(Canvas& canvas) const {
  canvas.keep_room_beside_bars([wants = wants_](const Canvas& drawn, const Bar& bar) {
    if (bar.of_other_run || !wants(bar.result.job)) return 0.0;
    return drawn.width_of(bar_link_text, bar_link_style) + 0.6 * drawn.em();
  });
}

void BarLinks::take_room(const Canvas& canvas) {
  jobs_.clear();
  for (const BarRoom& room : canvas.bar_rooms()) {
    if (std::ranges::count(jobs_, room.job) > 0) continue;  // It is shown again, magnified.
    if (links_.size() == jobs_.size()) add_link();
    LinkButton& link = *links_.at(jobs_.size());
    link.setFont(canvas.font_of(bar_link_style));
    link.setGeometry(room.box.toRect());
    link.setAccessibleName("Why is it slow: " + qt(room.label));
    jobs_.push_back(room.job);
  }
  set_hidden(is_hidden_);
}

void BarLinks::add_link() {
  const std::size_t index = links_.size();
  auto* link = new LinkButton(QString("why-bar-%1").arg(index + 1), bar_link_text);
  link->setParent(&plot_);
  link->setBackgroundRole(QPalette::Base);
  link->setAutoFillBackground(true);  // A grid line would strike through it.
  link->setAutoDefault(true);         // Otherwise Enter would run the plan.
  link->setToolTip("Measure where this code spends its time, and see what to try");
  // A copy, since whoever hears of it may have the chart drawn again.
  connect(link, &LinkButton::clicked, this, [this, index] { Q_EMIT chosen(Job(jobs_.at(index))); });
  QWidget::setTabOrder(links_.empty() ? &view_ : links_.back(), link);
  links_.push_back(link);
}

void BarLinks::set_hidden(bool hidden) {
  is_hidden_ = hidden;
  for (std::size_t index = 0; index < links_.size(); ++index)
    links_[index]->setVisible(!hidden && index < jobs_.size());
}

}  // namespace speedlab
