#pragma once

#include <QImage>

#include <filesystem>
#include <span>

#include "ui/charts/canvas.hpp"

namespace speedlab {

inline constexpr QSize default_export_size{1920, 1080};

/// A kind of picture. `--png` and the window's dialogs choose one by its suffix.
struct ChartFormat {
  const char* title;   ///< In a file dialog.
  const char* suffix;  ///< Without its dot.
  const char* name;    ///< In the menu of other formats; null for one that is only typed.
  QByteArray (*bytes)(const Chart& chart, QSize size, const Theme& theme, const char* suffix);
};

/// The first is PNG, which a name without a picture's suffix gets.
std::span<const ChartFormat> chart_formats();

/// Draws the chart anew at exactly this size, whatever the window's size or the screen's scale.
QImage render_chart(const Chart& chart, QSize size, const Theme& theme);

/// Throws InputError if the suffix names a kind of picture that cannot be written.
void require_chart_format(const std::filesystem::path& path);

/// Writes the kind of picture that the suffix names, and otherwise PNG.
/// Throws std::runtime_error, naming the file, and leaves an older one whole.
void save_chart(const Chart& chart, QSize size, const Theme& theme,
                const std::filesystem::path& path);

}  // namespace speedlab
