#pragma once

#include <QObject>

#include "ui/charts/canvas.hpp"
#include "ui/common/link_button.hpp"

namespace speedlab {

/// A "Why?" beside the bars of a chart in the window. They are buttons that lie on the chart, so
/// the keyboard reaches them, and no picture of the chart has them.
class BarLinks : public QObject {
  Q_OBJECT

 public:
  /// `plot` is the widget that the chart is drawn on, and owns this. Tab comes to the links from
  /// `view`.
  BarLinks(QWidget& plot, QWidget& view, std::function<bool(const Job&)> wants);

  /// Call these two before and after the chart is drawn.
  void ask_for_room(Canvas& canvas) const;
  void take_room(const Canvas& canvas);

  /// Their room is kept meanwhile, so that the bars stay where they are.
  void set_hidden(bool hidden);

 Q_SIGNALS:
  void chosen(const speedlab::Job& job);

 private:
  void add_link();

  QWidget& plot_;
  QWidget& view_;
  std::function<bool(const Job&)> wants_;
  std::vector<LinkButton*> links_;  ///< They outlast a drawing, and so keep the focus.
  std::vector<Job> jobs_;           ///< Of the links in use.
  bool is_hidden_ = false;
};

}  // namespace speedlab
