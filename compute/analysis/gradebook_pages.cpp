// The leaderboard and the students' feedback, which any browser shows.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/call_words.hpp"
#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/marks.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// A change of a mark draws the leaderboard anew, and must not bring hidden names back.
constexpr const char* named_leaderboard_tag = "<desc>With names</desc>\n";

std::string shortened(const std::string& text, int longest) {
  return fmt::format("{:.{}}", text, longest) == text ? text
                                                      : fmt::format("{:.{}}…", text, longest - 1);
}

std::string svg_text(double x, double y, int size, const char* anchor, const std::string& text,
                     const char* colour = "#1a1a1a") {
  return fmt::format(
      R"(<text x="{:.0f}" y="{:.0f}" font-size="{}" text-anchor="{}" fill="{}">{}</text>)"
      "\n",
      x, y, size, anchor, colour, markup_text(text));
}

std::string time_and_speedup(const Mark& mark) {
  std::string text = format_duration(mark.time());
  if (!mark.speedup) return text;
  return fmt::format("{}, {}{}", text, mark.speedup_is_lower_bound ? "over " : "",
                     format_ratio(*mark.speedup));
}

Index count_ranked(const Gradebook& gradebook) {
  return std::ranges::count_if(gradebook.marks, [](const Mark& mark) { return mark.rank > 0; });
}

/// With line numbers, and each complaint below its line.
std::string listing(const std::string& source, const std::string& header,
                    const std::vector<Diagnostic>& diagnostics) {
  std::string html = "<pre>";
  std::istringstream lines(source);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    html += fmt::format("<span class=number>{:4}</span>  {}\n", ++number, markup_text(line));
    for (const Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.line != number || diagnostic.header != header) continue;
      html += fmt::format("<span class=note>      ▲ {}</span>\n", markup_text(diagnostic.message));
    }
  }
  return html + "</pre>\n";
}

std::string file_section(const Report& report, const Result& result) {
  std::string html = fmt::format("<h2>{}</h2>\n<p><b>{}</b>", markup_text(runs_on_label(result)),
                                 status_label(result));
  if (const auto& measurement = result.measurement();
      measurement && disturbance_of(report.machine, result) != Disturbance::spoiled) {
    html += fmt::format(" in {}, the median of {}", format_duration(measurement->time.median),
                        count_of(std::ssize(measurement->samples), "sample"));
    if (const auto speedup = marked_speedup(report, result))
      html += fmt::format(": {} against the baseline", speedup->text());
    if (measurement->kernel_time)
      html += ". Its kernels took " + format_duration(*measurement->kernel_time);
  }
  html += fmt::format(". {}</p>\n", markup_text(result.message));
  if (!result.build.empty())
    html += fmt::format("<p class=small>Compiled by {}</p>\n", markup_text(result.build));
  for (const Diagnostic& diagnostic : result.diagnostics) {
    html += fmt::format("<p><code>{}</code></p>\n",
                        markup_text(diagnostic_line(result.job.code, diagnostic)));
  }
  if (!result.output.empty())
    html += fmt::format("<h3>What it printed</h3>\n<pre>{}</pre>\n",
                        markup_text(prints_text(result.output)));
  if (result.failing_call && !result.failing_call->grids.empty()) {
    html += fmt::format("<h3>Where it fails</h3>\n<pre>{}</pre>\n",
                        markup_text(call_text(*result.failing_call)));
  }
  const CodeFile* file = code_of(report, result);
  if (file == nullptr) return html;
  html += "<h3>The code</h3>\n" + listing(file->source, "", result.diagnostics);
  for (const auto& [path, text] : file->headers)
    html +=
        fmt::format("<h3>{}</h3>\n{}", markup_text(path), listing(text, path, result.diagnostics));
  return html;
}

}  // namespace

std::string markup_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    const bool is_special =
        letter == '<' || letter == '>' || letter == '&' || letter == '"' || letter == '\'';
    escaped += is_special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

bool shows_names(std::string_view svg) {
  return svg.find(named_leaderboard_tag) != std::string_view::npos;
}

std::string leaderboard_svg(const Gradebook& gradebook, bool hides_names) {
  constexpr int most_bars = 30;
  constexpr int width = 1600;
  constexpr int top = 170;
  constexpr int row = 44;
  std::vector<const Mark*> shown;
  for (const Mark& mark : gradebook.marks) {
    if (mark.rank > 0) shown.push_back(&mark);
  }
  std::ranges::sort(shown, {},
                    [](const Mark* mark) { return std::pair(mark->rank, mark->time()); });
  if (std::ssize(shown) > most_bars) shown.resize(most_bars);

  const int height = top + row * std::max(static_cast<int>(shown.size()), 1) + 110;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" font-family="Inter, DejaVu Sans, sans-serif">
<rect width="{0}" height="{1}" fill="white"/>
)",
      width, height);
  if (!hides_names) svg += named_leaderboard_tag;
  svg += svg_text(40, 70, 40, "start", shortened(gradebook.title, 60));
  svg += svg_text(40, 120, 24, "start",
                  "Median time; less is better. Speed-ups are against " + gradebook.baseline + ".",
                  "#555");
  if (shown.empty()) svg += svg_text(40, top + 30, 26, "start", "No submission has a rank.");

  const int left = hides_names ? 260 : 640;
  const int longest = width - left - 330;
  Duration slowest{};
  for (const Mark* mark : shown) slowest = std::max(slowest, mark->time());
  for (const Mark* mark : shown) {
    const int y = top + row * static_cast<int>(std::ranges::find(shown, mark) - shown.begin());
    const double length = std::max(2.0, longest * (mark->time() / slowest));
    const Backend backend = mark->backend.value_or(Backend::serial);
    svg += svg_text(90, y + 26, 26, "end", fmt::format("{}.", mark->rank));
    if (!hides_names) svg += svg_text(105, y + 26, 26, "start", shortened(mark->student, 22));
    svg += svg_text(left - 14, y + 26, 22, "end", std::string(title_of(backend)), "#555");
    svg += fmt::format(R"(<rect x="{}" y="{}" width="{:.1f}" height="34" fill="#{:06x}"/>)"
                       "\n",
                       left, y, length, row_of(backend).colour);
    svg += svg_text(left + length + 12, y + 26, 26, "start", time_and_speedup(*mark));
  }
  const bool has_more = count_ranked(gradebook) > most_bars;
  svg +=
      svg_text(40, height - 60, 22, "start",
               marks_summary(gradebook) + (has_more ? " These are the fastest 30." : ""), "#555");
  svg += svg_text(40, height - 26, 20, "start", shortened(gradebook.setting, 140), "#555");
  return svg + "</svg>\n";
}

std::string feedback_page(const Gradebook& gradebook, const Mark& mark, const Report* report) {
  std::string html = fmt::format(R"(<!doctype html>
<html lang=en>
<meta charset=utf-8>
<meta name=viewport content="width=device-width">
<title>{0}: {1}</title>
<style>
body {{ font: 17px/1.5 sans-serif; max-width: 58em; margin: 2em auto; padding: 0 1em; color: #1a1a1a; background: white }}
pre {{ background: #f4f4f5; padding: 1em; overflow-x: auto; font-size: 15px; tab-size: 4 }}
.small, .number {{ color: #666 }} .small {{ font-size: 15px }} .note {{ color: #b42318; white-space: pre-wrap }}
th, td {{ border-bottom: 1px solid #ddd; padding: 0.3em 1em 0.3em 0; vertical-align: top }}
.short {{ white-space: nowrap }} .comment {{ white-space: pre-wrap; overflow-wrap: anywhere }}
</style>
<h1>{0}</h1>
<p>{1}<br><span class=small>{2}</span></p>
)",
                                 markup_text(mark.student), markup_text(gradebook.title),
                                 markup_text(gradebook.setting));
  html += fmt::format("<p>Your status is <b>{}</b>. {}</p>\n", id_of(mark.status),
                      markup_text(mark.reason));
  if (!mark.unchecked.empty())
    html +=
        fmt::format("<p><b>Unchecked:</b> {}. A fault of that kind would have gone unseen.</p>\n",
                    unchecked_ids(mark));
  if (mark.rank > 0) {
    html += fmt::format("<p>Your rank is {} of the {} who have one. The baseline is {}.</p>\n",
                        mark.rank, count_ranked(gradebook), markup_text(gradebook.baseline));
  }
  html += fmt::format("<h2>{}</h2>\n{}", points_heading(mark, gradebook.most_points),
                      points_html(mark));
  if (!mark.comment.empty()) {
    html += fmt::format("<h2>The teacher's comment</h2>\n<p class=comment>{}</p>\n",
                        markup_text(mark.comment));
  }
  if (report == nullptr) return html;
  for (const Result& result : report->results) {
    if (!result.job.code.empty()) html += file_section(*report, result);
  }
  return html;
}

}  // namespace speedlab
