// What the editor's margin, the assembly and the Why? view say of a line, in the same words.
#pragma once

#include <QString>

#include "ui/state/explained.hpp"

namespace speedlab {

/// "Line 7", or "Line 7 of tile.h".
QString line_title(const SourceLine& place);

/// "74%", in at most four characters. Empty for a share too small to matter.
QString share_figure(double share);

bool is_mostly_waiting(const LineProfile& line);

/// Its share, its waiting and its simulated misses.
QString line_sentences(const Explained& explained, const LineProfile& line);

}  // namespace speedlab
