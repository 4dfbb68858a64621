#include "ui/charts/table_plot.hpp"

#include <qcustomplot.h>

#include <numeric>
#include <span>

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

class TablePlot {
 public:
  TablePlot(Canvas& canvas, const SummaryTable& table) : canvas_(canvas), table_(table) {}

  void draw(const Captions& captions) {
    const auto lines = static_cast<double>(table_.rows.size() + 1);
    const QRectF area = canvas_.frame(
        captions, [&](double /*width*/) { return (1.45 * lines + 0.6) * canvas_.em(); },
        [&] { return sum_of(column_widths()); });
    const double em = canvas_.em();
    widths_ = column_widths();
    const double spare = (area.width() - sum_of(widths_)) / static_cast<double>(widths_.size());
    for (double& width : widths_) width += spare;

    QRectF line(area.left(), area.top() + 0.3 * em, area.width(),
                std::min((area.height() - 0.6 * em) / lines, 2.6 * em));
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      write(line, column, table_.columns[column].title, heading_style());
    }
    for (std::size_t index = 0; index < table_.rows.size(); ++index) {
      const std::vector<std::string>& row = table_.rows[index];
      line.translate(0, line.height());
      canvas_.paint(line, [colour = canvas_.theme().rule](QCPPainter& painter, const QRectF& box) {
        painter.fillRect(QRectF(box.topLeft(), QSizeF(box.width(), 1.5)), colour);
      });
      const bool shown = canvas_.reveal_next();
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (shown || names_the_row(column))
          write(line, column, row[column], style_of(table_.statuses[index], table_.topics[column]));
      }
    }
  }

 private:
  static double sum_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
  }

  /// The columns up to "Runs on" say what ran, and give nothing away.
  [[nodiscard]] bool names_the_row(std::size_t column) const {
    return std::ranges::count(std::span(table_.topics).subspan(column), Topic::runs_on) > 0;
  }

  [[nodiscard]] TextStyle heading_style() const { return {1, canvas_.theme().ink, true}; }

  [[nodiscard]] TextStyle style_of(Status status, Topic topic) const {
    const Theme& theme = canvas_.theme();
    if (topic == Topic::unchecked) return {1, theme.bad};
    if (topic != Topic::check) return {1, theme.ink};
    if (status == Status::passed) return {1, theme.good};
    return {1, status == Status::wrong ? theme.bad : theme.faint_ink};
  }

  [[nodiscard]] std::vector<double> column_widths() const {
    std::vector<double> widths;
    for (std::size_t column = 0; column < table_.columns.size(); ++column) {
      double width = canvas_.width_of(qt(table_.columns[column].title), heading_style());
      for (const std::vector<std::string>& row : table_.rows) {
        width = std::max(width, canvas_.width_of(qt(row[column]), {1, {}}));
      }
      widths.push_back(width + canvas_.em());
    }
    return widths;
  }

  void write(const QRectF& line, std::size_t column, const std::string& text,
             const TextStyle& style) {
    const double left = std::accumulate(widths_.begin(),
                                        widths_.begin() + static_cast<std::ptrdiff_t>(column), 0.0);
    const double margin = 0.45 * canvas_.em();
    const bool right = table_.columns[column].align == Align::right || column + 1 == widths_.size();
    canvas_.write(
        {line.left() + left + margin, line.top(), widths_[column] - 2 * margin, line.height()},
        qt(text), style, (right ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
  }

  Canvas& canvas_;
  const SummaryTable& table_;
  std::vector<double> widths_;
};

}  // namespace

Chart plot_table(Captions captions, SummaryTable table) {
  return [captions = std::move(captions), table = std::move(table)](Canvas& canvas) {
    TablePlot(canvas, table).draw(captions);
  };
}

}  // namespace speedlab
