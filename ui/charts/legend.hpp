#pragma once

#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Entries that flow into lines. Each has a sample or a tag, and then its text.
class Legend {
 public:
  void add(const QString& text, Drawing sample) { entries_.push_back({text, std::move(sample)}); }

  [[nodiscard]] double height(const Canvas& canvas, double width) const;
  void draw(Canvas& canvas, QPointF corner, double width) const;

 private:
  struct Entry {
    QString text;
    Drawing sample;
  };

  [[nodiscard]] std::vector<QRectF> lay_out(const Canvas& canvas, double width) const;

  std::vector<Entry> entries_;
};

}  // namespace speedlab
