#pragma once

#include <QProxyStyle>

namespace speedlab {

/// Fusion, the one built-in style that follows a palette everywhere. It outlines a check box in a
/// shade of the window's colour, which a dark theme hides, so this adds an outline. A tab's
/// close button gets the window's own icon.
class WindowStyle : public QProxyStyle {
 public:
  WindowStyle() : QProxyStyle("Fusion") {}

  /// A tab bar with this property has less room around its titles, so that more of them fit.
  static constexpr const char* tight_tabs = "tight_tabs";

  [[nodiscard]] int pixelMetric(PixelMetric metric, const QStyleOption* option,
                                const QWidget* widget) const override;
  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
};

}  // namespace speedlab
