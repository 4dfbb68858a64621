#pragma once

#include "ui/charts/canvas.hpp"

namespace speedlab {

/// Words in a chart's place, in a chart's type: a lesson's question, or why a view is empty.
Chart plot_message(Captions captions, std::vector<std::string> paragraphs);

/// A lecture's slide: a statement in large text, and what may follow it.
Chart plot_slide(const std::string& statement, const std::string& body, std::string footer);

}  // namespace speedlab
