#include "ui/charts/handout.hpp"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

#include <cmath>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/analysis/machine_text.hpp"
#include "compute/analysis/points.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/platform/system.hpp"
#include "compute/workloads/sources.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/common/markdown.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/state/lab_words.hpp"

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

/// Nothing for a lab that only a later Speedlab can read.
std::optional<LabDescription> readable_description(const Lab& lab) {
  try {
    return describe_lab(lab);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// As they do for a lab of version 1, which had no students' copy.
bool students_have_reference(const Lab& lab) {
  const std::optional<LabDescription> described = readable_description(lab);
  return described && described->format == 1 && !lab.is_students_copy;
}

QString task_element(const Lab& lab, const Workload& of_report) {
  // A stored report's workload lacks some of the lab's rules.
  const std::optional<LabDescription> described = readable_description(lab);
  const Workload& workload = described ? described->workload : of_report;
  QTextDocument document;
  set_task_markdown(document, task_markdown(lab, workload), QFont("Inter", 11),
                    Theme::light().palette());
  static const QRegularExpression large_heading("(</?)h[12]");
  const QString page = document.toHtml().replace(large_heading, R"(\1h3)");
  const qsizetype begin = page.indexOf('>', page.indexOf("<body")) + 1;
  return "<h2>Task</h2>\n" + page.sliced(begin, page.lastIndexOf("</body>") - begin) + "\n";
}

Table table_of_cases(const std::vector<CaseOutcome>& cases) {
  Table table{{{"Case"}, {"Points", Align::right}, {"More for speed"}}, {}};
  for (const CaseOutcome& one : cases) {
    std::vector<std::string> steps;
    steps.reserve(one.speed.size());
    for (const SpeedStep& step : one.speed)
      steps.push_back(points_text(step.points) +
                      QString(" at %1× the reference's speed").arg(step.speedup).toStdString());
    if (!one.is_hidden)
      table.rows.push_back({one.name, points_text(one.points), join_parts(steps, ", or ")});
  }
  return table;
}

/// What each visible case is worth and, but for a worksheet, what each file earned.
QString cases_element(const Report& report, HandoutKind kind) {
  const auto listing = std::ranges::find_if(
      report.results, [](const Result& result) { return !result.cases.empty(); });
  if (listing == report.results.end()) return {};
  QString html = "<h2>Cases</h2>\n" + table_element(table_of_cases(listing->cases));
  if (kind == HandoutKind::worksheet) return html;
  for (const CodeFile& file : report.plan.code) {
    const std::optional<Score> score = score_of_file(report, file);
    if (!score || file.attempt > 0) continue;
    Table table{{{"Case"}, {"End"}, {"Points", Align::right}, {"Reason"}}, {}};
    for (const CaseScore& one : score->cases)
      table.rows.push_back(
          {one.name, id_of(one.end), case_points(*score, one).toStdString(), case_remark(one)});
    html += element("h3", file.name + ": " + points_in_all(*score).toStdString() +
                              (leaves_speed_open(*score) ? ", not counting speed" : "")) +
            table_element(table);
  }
  return html;
}

QString listing_element(const std::string& title, std::string_view text) {
  return element("h3", title) + element("pre", text);
}

QString left_out_element(const std::string& title, const char* reason) {
  return element("p", "“" + title + "” is left out, since " + reason + ".", " class=small");
}

QString file_elements(const CodeFile& file) {
  QString html = listing_element(file.name, file.source);
  for (const auto& [path, text] : file.headers)
    html += listing_element(path + ", of " + file.name, text);
  return html;
}

QString built_in_code_elements(const Report& report, const WorkloadCode* code, HandoutKind kind) {
  QString html;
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
      html += left_out_element(source.title, "it would give the mistake away");
      continue;
    }
    html += listing_element(source.title, kind == HandoutKind::worksheet
                                              ? plain_file_to_guess(source.text)
                                              : copy_of_plain_file(source.text));
  }
  return html;
}

QString code_elements(const Report& report, const WorkloadCode* code, HandoutKind kind) {
  QString html = built_in_code_elements(report, code, kind);
  if (const std::optional<Lab>& lab = report.plan.lab) {
    if (lab->texts.contains(lab_header_name))
      html += listing_element(lab_header_name, lab->texts.at(lab_header_name));
    if (kind == HandoutKind::whole && students_have_reference(*lab)) {
      html += file_elements(lab->reference);
    } else if (!lab->is_students_copy) {
      html += left_out_element("reference.cpp", "it is the lab's solution");
    }
  } else if (code == nullptr) {
    html += left_out_element(report.workload.title, "this version of Speedlab lacks its code");
  }
  for (const CodeFile& file : report.plan.code) {
    if (file.attempt > 0) continue;
    html += kind == HandoutKind::whole ? file_elements(file)
                                       : left_out_element(file.name, "it is a solution");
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
  if (report.plan.lab) html += task_element(*report.plan.lab, report.workload);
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
          results_element(report, kind) + cases_element(report, kind) + machine_element(report) +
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
