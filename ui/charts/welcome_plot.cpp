#include "ui/charts/welcome_plot.hpp"

#include <fmt/format.h>
#include <qcustomplot.h>

#include "compute/analysis/labels.hpp"
#include "compute/formats/gpu_choice.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

void draw_empty_bar(Canvas& canvas, const QRectF& row, Backend backend, const QString& words) {
  const double em = canvas.em();
  const TextStyle name{1, canvas.theme().ink, true};
  const double labels = canvas.width_of("OpenMP", name) + em;
  canvas.write({row.left(), row.top(), labels, row.height()}, qt(title_of(backend)), name);
  const QRectF bar = row.adjusted(labels, 0.25 * em, 0, -0.25 * em);
  canvas.paint(bar,
               [colour = canvas.theme().of(backend), em](QCPPainter& painter, const QRectF& box) {
                 painter.setPen(QPen(colour, std::max(1.0, em / 9), Qt::DashLine));
                 painter.setBrush(Qt::NoBrush);
                 painter.drawRect(box);
               });
  canvas.write(bar.adjusted(0.8 * em, 0, 0, 0), words, {1, canvas.theme().ink});
}

}  // namespace

Chart plot_welcome(const Machine& machine) {
  const std::vector<GpuInfo>& gpus = machine.cuda.gpus;
  const Backend third = opencl_stands_in(machine) ? Backend::opencl : Backend::cuda;
  QString on_gpu = "How long on a GPU?";  // The machine has not been asked yet.
  bool lacks_gpu = false;
  if (third == Backend::opencl) {
    on_gpu = "How long on the " + qt(machine.opencl.devices.front().name) + "?";
  } else if (!gpus.empty()) {
    on_gpu = "How long on the " + qt(gpus.front().name) + "?";
  } else if (!machine.cuda.obstacle.empty()) {
    on_gpu = "This one needs a GPU, and Speedlab found none that it can use.";
    lacks_gpu = true;
  }
  return [on_gpu, lacks_gpu, third, cpu = cpu_label(machine.cpu)](Canvas& canvas) {
    constexpr double row_ems = 3;
    const QString more =
        "You can also write code of your own to race against these, or take a lesson.";
    const TextStyle style{1, canvas.theme().ink};
    const auto height = [&](double width) {
      return (3 * row_ems + 2) * canvas.em() + canvas.height_of(more, style, width);
    };
    QRectF area = canvas.frame(
        {"How much faster is parallel code?",
         fmt::format(
             "Click Run, or press F5. Speedlab solves one problem {} ways, checks each answer, and "
             "draws the times.",
             lacks_gpu ? "two" : "three"),
         cpu},
        height);
    area.setTop(area.center().y() - height(area.width()) / 2);
    QRectF row(area.left(), area.top(), area.width(), row_ems * canvas.em());
    for (const auto& [backend, words] :
         {std::pair<Backend, QString>{Backend::serial, "How long on one core?"},
          {Backend::openmp, "How long on several cores?"},
          {third, on_gpu}}) {
      draw_empty_bar(canvas, row, backend, words);
      row.translate(0, row.height());
    }
    area.setTop(row.top() + 1.2 * canvas.em());
    canvas.write(area, more, style, Qt::AlignLeft | Qt::AlignTop);
  };
}

}  // namespace speedlab
