#include "ui/common/theme.hpp"

namespace speedlab {

Theme Theme::light() {
  return {0xF2F2F2, 0xFFFFFF, 0x1A1A1A, 0x595959,           0xE0E0E0,
          0x007A55, 0xB3261E, 0x0072B2, &BackendRow::colour};
}

Theme Theme::dark() {
  return {0x2B2D31, 0x1C1D20, 0xF0F0F0,
          0xB0B3B8, 0x404349, 0x4CD9A6,
          0xFF8A80, 0x1F78B4, &BackendRow::dark_colour};
}

Theme Theme::matching(const QPalette& palette) {
  return palette.color(QPalette::Window).lightness() < 128 ? dark() : light();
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
