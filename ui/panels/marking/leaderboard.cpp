#include "ui/panels/marking/leaderboard.hpp"

#include <QPainter>
#include <QSvgRenderer>

#include <algorithm>

#include "compute/analysis/gradebook.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

Leaderboard::Leaderboard() {
  setObjectName("leaderboard");
  setAccessibleName("Leaderboard");
}

void Leaderboard::show_marks(const Gradebook& gradebook, bool hides_names) {
  constexpr std::size_t most_rows = 30;  // As in leaderboard.svg.
  std::vector<const Mark*> ranked;
  for (const Mark& mark : gradebook.marks) {
    if (mark.rank > 0 && mark.measurement) ranked.push_back(&mark);
  }
  std::ranges::stable_sort(ranked, {}, &Mark::time);
  ranked.resize(std::min(ranked.size(), most_rows));
  rows_.clear();
  QStringList words;
  for (const Mark* mark : ranked) {
    const Backend backend = mark->backend.value_or(Backend::serial);
    QStringList figures{qt(title_of(backend)), qt(format_duration(mark->time()))};
    if (mark->speedup)
      figures << (mark->speedup_is_lower_bound ? "over " : "") + qt(format_ratio(*mark->speedup));
    if (!mark->unchecked.empty()) figures << "not checked for " + qt(unchecked_ids(*mark));
    const QString rank = QString::number(mark->rank);
    rows_.push_back({hides_names ? "Rank " + rank : rank + ".  " + qt(mark->student).simplified(),
                     figures.join(" · "), mark->time() / ranked.back()->time(), backend});
    words << rows_.back().name + ": " + rows_.back().figures;
  }
  setAccessibleDescription(words.join('\n'));
  setMinimumHeight(static_cast<int>(rows_.size()) * row_height() + fontMetrics().height());
  update();
}

void Leaderboard::paintEvent(QPaintEvent* /*event*/) {
  const Theme theme = Theme::matching(palette());
  const int line = fontMetrics().height();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme.faint_ink);
  if (rows_.empty()) {
    painter.drawText(rect().adjusted(line, 0, -line, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     "Nobody has a rank yet. Those with a time get one when the marking ends.");
  }
  QRect text(line * 2 / 3, line / 2, width() - line * 4 / 3, line);
  for (const Row& row : rows_) {
    const int room = text.width() - fontMetrics().horizontalAdvance(row.figures) - line;
    painter.setPen(theme.ink);
    painter.drawText(text, Qt::AlignLeft, fontMetrics().elidedText(row.name, Qt::ElideRight, room));
    painter.setPen(theme.faint_ink);
    painter.drawText(text, Qt::AlignRight, row.figures);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme.of(row.backend));
    const double length = std::max(2.0, row.share * text.width());
    painter.drawRoundedRect(QRectF(text.left(), text.bottom() + 3, length, line * 0.5), 2, 2);
    text.translate(0, row_height());
  }
}

QImage leaderboard_picture(const Gradebook& gradebook, bool hides_names, int width) {
  QSvgRenderer drawing(QByteArray::fromStdString(leaderboard_svg(gradebook, hides_names)));
  const QSize size = drawing.defaultSize().expandedTo({1, 1});
  QImage image(width, std::max(1, width * size.height() / size.width()), QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  drawing.render(&painter);
  painter.end();
  return image;
}

}  // namespace speedlab
