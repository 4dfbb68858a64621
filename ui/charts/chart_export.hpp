#pragma once

#include <QImage>

#include <filesystem>

#include "ui/charts/canvas.hpp"

namespace speedlab {

inline constexpr QSize default_export_size{1920, 1080};

/// Draws the chart anew at exactly this size, whatever the window's size or the screen's scale.
QImage render_chart(const Chart& chart, QSize size, const Theme& theme);

/// Throws InputError if the suffix names a kind of picture that cannot be written.
void require_chart_format(const std::filesystem::path& path);

/// Writes the kind of picture that the suffix names, and otherwise PNG.
/// Throws std::runtime_error, naming the file, and leaves an older one whole.
void save_chart(const Chart& chart, QSize size, const Theme& theme,
                const std::filesystem::path& path);

}  // namespace speedlab
