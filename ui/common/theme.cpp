#include "ui/common/theme.hpp"

#include <algorithm>
#include <cmath>

namespace speedlab {

Theme Theme::light() {
  return {0xF2F2F2, 0xFFFFFF, 0x1A1A1A,
          0x595959, 0xE0E0E0, 0x007A55,
          0xB3261E, 0x0072B2, &BackendRow::colour,
          0xC84B00};
}

Theme Theme::dark() {
  return {0x2B2D31, 0x1C1D20, 0xF0F0F0,
          0xB0B3B8, 0x404349, 0x4CD9A6,
          0xFF8A80, 0x1F78B4, &BackendRow::dark_colour,
          0xF08000};
}

Theme Theme::matching(const QPalette& palette) {
  return palette.color(QPalette::Window).lightness() < 128 ? dark() : light();
}

QColor Theme::tint(const QColor& colour, float share) const {
  const auto mix = [share](float from, float to) { return from + share * (to - from); };
  return QColor::fromRgbF(mix(paper.redF(), colour.redF()), mix(paper.greenF(), colour.greenF()),
                          mix(paper.blueF(), colour.blueF()));
}

QColor Theme::heat(double share, bool is_waiting) const {
  // Any deeper, and the ink on it would lack contrast.
  return tint(is_waiting ? of(Backend::openmp) : bad,
              static_cast<float>(0.5 * std::sqrt(std::clamp(share, 0.0, 1.0))));
}

QPalette Theme::palette() const {
  QPalette palette(window, window);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, ink);
    palette.setColor(QPalette::Disabled, role, 0x8A8A8A);
  }
  palette.setColor(QPalette::Base, paper);
  palette.setColor(QPalette::AlternateBase, window);
  palette.setColor(QPalette::PlaceholderText, faint_ink);
  palette.setColor(QPalette::Highlight, accent);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, of(Backend::openmp));
  return palette;
}

}  // namespace speedlab
