#pragma once

#include "compute/formats/table.hpp"

namespace speedlab {

/// Text that pdfLaTeX sets as it is. A sign beyond Latin-1 and Speedlab's own becomes "[U+4E2D]".
std::string latex_text(std::string_view text);

/// A whole document, which needs only LaTeX's base packages.
std::string latex_page(const std::string& title, const std::string& setting, const Table& table,
                       const std::vector<std::string>& below);

}  // namespace speedlab
