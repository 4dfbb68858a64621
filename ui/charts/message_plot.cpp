#include "ui/charts/message_plot.hpp"

#include "ui/common/qt_text.hpp"

namespace speedlab {

Chart plot_message(Captions captions, std::vector<std::string> paragraphs) {
  return [captions = std::move(captions), paragraphs = std::move(paragraphs)](Canvas& canvas) {
    const TextStyle style{1, canvas.theme().ink};
    QStringList parts;
    for (const std::string& paragraph : paragraphs) parts << qt(paragraph);
    const QString text = parts.join("\n\n");
    const QRectF area = canvas.frame(captions, [&](double width) {
      return canvas.height_of(text, style, width) + 2 * canvas.em();
    });
    canvas.write(area.adjusted(0, canvas.em(), 0, 0), text, style, Qt::AlignLeft | Qt::AlignTop);
  };
}

Chart plot_slide(const std::string& statement, const std::string& body, std::string footer) {
  return [statement = qt(statement), body = qt(body), footer = std::move(footer)](Canvas& canvas) {
    const TextStyle large{body.isEmpty() ? 2.2 : 1.5, canvas.theme().ink, true};
    const TextStyle plain{1.25, canvas.theme().ink};
    const auto above = [&](double width) {
      return canvas.height_of(statement, large, width) + canvas.em();
    };
    const auto whole = [&](double width) {
      return above(width) + canvas.height_of(body, plain, width);
    };
    QRectF area = canvas.frame({"", "", footer}, whole);
    area.setTop(area.center().y() - whole(area.width()) / 2);
    canvas.write(area, statement, large, Qt::AlignLeft | Qt::AlignTop);
    canvas.write(area.adjusted(0, above(area.width()), 0, 0), body, plain,
                 Qt::AlignLeft | Qt::AlignTop);
  };
}

}  // namespace speedlab
