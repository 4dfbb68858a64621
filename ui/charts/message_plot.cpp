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

}  // namespace speedlab
