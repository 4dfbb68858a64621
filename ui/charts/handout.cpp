#include "ui/charts/handout.hpp"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

#include <cmath>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/analysis/machine_text.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/platform/system.hpp"
#include "compute/workloads/sources.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr int page_pixels = 660;  // An A4 page within its margins, at 96 to the inch.

QString element(const QString& tag, std::string_view text, const QString& attributes = {}) {
  return text.empty()
             ? QString()
             : "<" + tag + attributes + ">" + qt(text).toHtmlEscaped() + "</" + tag + ">\n";
}

QString paragraph_elements(const std::vector<std::string>& texts, const QString& attributes = {}) {
  QString html;
  for (const QString& line : qt_lines(texts).split('\n'))
    html += element("p", line.toStdString(), attributes);
  return html;
}

QString table_element(const Table& table) {
  const auto cells = [&](const QString& tag, const auto& text_of_column) {
    QString html = "<tr>";
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      const std::string text = text_of_column(column);
      html += element(tag, text.empty() ? "\u00A0" : text,
                      table.columns[column].align == Align::right ? " align=right" : " align=left");
    }
    return html + "</tr>\n";
  };
  QString html = "<table border=1 cellspacing=0 cellpadding=3 width=100%><thead>" +
                 cells("th", [&](std::size_t column) { return table.columns[column].title; }) +
                 "</thead>";
  for (const std::vector<std::string>& row : table.rows)
    html += cells("td", [&](std::size_t column) { return row[column]; });
  return html + "</table>\n";
}

/// On a worksheet, only the columns that say what ran are filled in.
QString results_element(const Report& report, HandoutKind kind) {
  std::vector<ResultColumn> columns = readable_columns(report);
  std::erase_if(columns, [](const ResultColumn& column) {
    return column.topic == Topic::mean || column.topic == Topic::runs ||
           column.topic == Topic::copies;
  });
  for (ResultColumn& column : columns) {
    const bool names_row = column.topic == Topic::input || column.topic == Topic::level ||
                           column.topic == Topic::runs_on;
    if (kind == HandoutKind::worksheet && !names_row)
      column.text = [](const Result&) { return ""; };
  }
  Table table = tabulate(report, columns);
  const std::vector<std::string> notes = take_notes(table);
  if (notes.empty()) table.columns.pop_back();
  return table_element(table) + paragraph_elements(notes, " class=small");
}

QString picture_element(const Chart& chart, HandoutKind kind) {
  const Chart shown = [&](Canvas& canvas) {
    canvas.set_venue(Venue::window);  // The page itself has the question and the lines.
    if (kind == HandoutKind::worksheet) canvas.reveal_only(0);
    chart(canvas);
  };
  QBuffer png;
  png.open(QIODevice::WriteOnly);
  render_chart(shown, {1920, 1280}, Theme::light()).save(&png, "png");
  return QString(
             "<p><img alt='The chart of the results' width=%1 height=%2 "
             "src='data:image/png;base64,")
             .arg(page_pixels)
             .arg(page_pixels * 2 / 3) +
         png.data().toBase64() + "'></p>\n";
}

QString code_elements(const Report& report, const WorkloadCode* code, HandoutKind kind) {
  QString html;
  const auto add = [&](const std::string& title, std::string_view text) {
    html += element("h3", title) + element("pre", text);
  };
  const auto leave_out = [&](const std::string& title, const char* reason) {
    html += element("p", "“" + title + "” is left out, since " + reason + ".", " class=small");
  };
  const auto add_file = [&](const CodeFile& file) {
    add(file.name, file.source);
    for (const auto& [path, text] : file.headers) add(path + ", of " + file.name, text);
  };
  const bool has_mistake = std::ranges::any_of(report.plan.levels, [&](const std::string& level) {
    return report.workload.find_level(level)->mistake;
  });
  for (const Source& source : code != nullptr ? sources_of(*code) : std::vector<Source>()) {
    const auto ran = [&](const Result& result) {
      return result.job.level == source.variant->level &&
             result.job.backend == source.variant->backend;
    };
    if (source.variant == nullptr || std::ranges::none_of(report.results, ran)) continue;
    // A worksheet keeps back the comments, which explain what is to be found out, and a mistake's
    // cure.
    if (kind == HandoutKind::worksheet && has_mistake && source.variant->bug.faulty.empty()) {
      leave_out(source.title, "it would give the mistake away");
      continue;
    }
    add(source.title, kind == HandoutKind::worksheet ? plain_file_to_guess(source.text)
                                                     : copy_of_plain_file(source.text));
  }
  if (const std::optional<Lab>& lab = report.plan.lab) {
    if (kind == HandoutKind::worksheet) {
      leave_out("reference.cpp", "it is the lab's solution");
    } else {
      add_file(lab->reference);
    }
  } else if (code == nullptr) {
    leave_out(report.workload.title, "this version of Speedlab lacks its code");
  }
  for (const CodeFile& file : report.plan.code) {
    if (file.attempt == 0) add_file(file);
  }
  return html.isEmpty() ? html : "<h2>Code</h2>\n" + html;
}

QString machine_element(const Report& report) {
  QString html = "<h2>Machine</h2>\n" + element("p", origin_label(report));
  std::vector<std::string> facts;
  for (const auto& [name, value] : machine_facts(report.machine, Facts::lasting))
    facts.push_back(name + ": " += value);
  return html + "<p class=small>" + qt_lines(facts).toHtmlEscaped().replace('\n', "<br>") +
         "</p>\n";
}

/// Qt would leave a heading alone at the foot of a page.
void keep_headings_with_their_text(QTextDocument& document) {
  constexpr double least_room = 90;  // Pixels, for a heading and two lines.
  const double page = document.pageSize().height();
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    QTextBlockFormat format = block.blockFormat();
    const double top = document.documentLayout()->blockBoundingRect(block).top();
    if (format.headingLevel() == 0 || page - std::fmod(top, page) >= least_room) continue;
    format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
    QTextCursor(block).setBlockFormat(format);
    // Qt would lay out only some of what follows anew, and print none of the rest.
    document.markContentsDirty(0, document.characterCount());
  }
}

}  // namespace

std::string handout_html(const Report& report, View view, const WorkloadCode* code,
                         HandoutKind kind) {
  const FirstChart first = first_chart(report, view);
  const std::string title = report.lesson_text ? report.lesson_text->title : report_title(report);
  // Qt, which prints the PDF, would take "auto" for a wide margin. It stops reading at that query.
  QString html = "<!DOCTYPE html>\n<html lang=en><head><meta charset=utf-8>" +
                 element("title", title) + R"(<style>
body { font-family: Inter, Arial, sans-serif; font-size: 11pt; }
table { border-collapse: collapse; font-size: 8pt; }
pre { font-family: 'DejaVu Sans Mono', monospace; font-size: 9pt; white-space: pre-wrap; }
.small { font-size: 9pt; }
.warning { color: #B3261E; }
@media screen and (min-width: 700px) { body { max-width: 660px; margin: auto; } }
</style></head><body>
)" + element("h1", title);
  if (report.lesson_text) html += element("h3", report.lesson_text->question);
  html += picture_element(first.chart, kind);
  if (kind == HandoutKind::whole) {
    const Explanation& explanation = first.explanation;
    html += "<h2>Findings</h2>\n" + element("p", explanation.headline) +
            paragraph_elements(explanation.lines) +
            paragraph_elements(explanation.warnings, " class=warning") +
            paragraph_elements({lesson_outcome(report).explanation});
    if (const auto collision = collision_chart(report)) html += picture_element(*collision, kind);
  } else {
    html += "<h2>Your guess, and why</h2>\n<p>&nbsp;<br>&nbsp;<br>&nbsp;<br>&nbsp;</p>\n";
  }
  html += "<h2>Results</h2>\n" +
          element("p", on_baseline(report, report.results.front()), " class=small") +
          results_element(report, kind) + machine_element(report) +
          code_elements(report, code, kind);
  return (html + "</body></html>\n").toStdString();
}

void save_handout(const std::string& html, const std::filesystem::path& path) {
  if (!qt(path.string()).endsWith(".pdf", Qt::CaseInsensitive)) {
    write_file(path, html);
    return;
  }
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  {
    QPdfWriter pdf(&bytes);
    pdf.setCreator("Speedlab");
    pdf.setPageSize(QPageSize(QPageSize::A4));
    pdf.setPageMargins({15, 15, 15, 15}, QPageLayout::Millimeter);
    QTextDocument document;
    document.setHtml(qt(html));
    const QSizeF page = pdf.pageLayout().paintRect().size();
    const double width = page_pixels + 2 * document.documentMargin();
    document.setPageSize({width, width * page.height() / page.width()});
    keep_headings_with_their_text(document);
    document.print(&pdf);
  }
  write_file(path, bytes.data().toStdString());
}

}  // namespace speedlab
