#include "ui/panels/why/line_words.hpp"

#include <cmath>

#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

QString line_title(const SourceLine& place) {
  const QString title = QString("Line %1").arg(place.line);
  return place.header.empty() ? title : title + " of " + qt(place.header);
}

QString share_figure(double share) {
  const long percent = std::lround(100 * share);
  return percent < 1 ? QString() : QString("%1%").arg(percent);
}

bool is_mostly_waiting(const LineProfile& line) { return line.waiting > line.share / 2; }

QString line_sentences(const Explained& explained, const LineProfile& line) {
  QString words =
      share_figure(line.share) +
      (on_device(explained.request.file.backend) ? " of the warps' counted work" : " of the time");
  const QString waiting = share_figure(line.waiting);
  const QString spent =
      QString(" spent waiting or in the %1")
          .arg(explained.request.file.backend == Backend::threads ? "thread library"
                                                                  : "OpenMP runtime");
  if (waiting == share_figure(line.share)) {
    words += ", all" + spent;
  } else if (!waiting.isEmpty()) {
    words += ", with " + waiting + spent;
  }
  words += '.';
  if (line.miss_rate) {
    words += QString(" %1 of its accesses miss the simulated L1 cache.")
                 .arg(qt(format_percent(*line.miss_rate)));
  }
  return words;
}

}  // namespace speedlab
