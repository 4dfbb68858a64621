// The text files that a report can be written as. The command line has a flag for each row, and the
// window a command. ui/charts/chart_export.hpp has the pictures, which need Qt.
#pragma once

#include <array>
#include <string>

#include "compute/analysis/results_table.hpp"
#include "compute/formats/report_json.hpp"

namespace speedlab {

struct ExportFormat {
  const char* id;      ///< The flag, without its dashes.
  const char* name;    ///< In a menu.
  const char* title;   ///< In a file dialog.
  const char* suffix;  ///< Without its dot.
  const char* help;    ///< Of the flag.
  std::string (*text)(const Report&);
  bool is_report = false;  ///< It holds all, and can be opened again. The others are tables.
};

inline constexpr std::array export_formats{
    ExportFormat{"json", "JSON", "Speedlab report", "json",
                 "Writes the report; - is standard output", to_json, true},
    ExportFormat{"csv", "CSV", "CSV table", "csv", "Writes the results for a spreadsheet",
                 report_csv},
    ExportFormat{"markdown", "Markdown", "Markdown text", "md", "Writes the table as Markdown",
                 report_markdown},
    ExportFormat{"latex", "LaTeX", "LaTeX document", "tex", "Writes the table as a LaTeX document",
                 report_latex},
};

}  // namespace speedlab
