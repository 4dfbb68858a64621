#include "compute/formats/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>

#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

std::string latex_sign(char32_t point, std::string_view bytes) {
  static const std::map<char32_t, const char*> spelled{{'\\', R"(\textbackslash{})"},
                                                       {'^', R"(\textasciicircum{})"},
                                                       {'~', R"(\textasciitilde{})"},
                                                       {'<', R"(\textless{})"},
                                                       {'>', R"(\textgreater{})"},
                                                       {'|', R"(\textbar{})"},
                                                       {'[', "{[}"},
                                                       {']', "{]}"},
                                                       {'*', "{*}"},
                                                       {'-', "{-}"},
                                                       {'`', "{`}"},
                                                       {U'µ', R"($\mu$)"},
                                                       {U'×', R"($\times$)"},
                                                       {U'±', R"($\pm$)"},
                                                       {U'−', "$-$"},
                                                       {U'·', R"($\cdot$)"},
                                                       {U'π', R"($\pi$)"},
                                                       {U'…', R"(\dots{})"},
                                                       {U'“', "``"},
                                                       {U'”', "''"},
                                                       {U'‘', "`"},
                                                       {U'’', "'"},
                                                       {U'–', "--"},
                                                       {U'—', "---"},
                                                       {U'\u00A0', "~"}};
  if (const auto found = spelled.find(point); found != spelled.end()) return found->second;
  if (point < 0x80 && std::string_view("#$%&_{}").find(bytes) != std::string::npos)
    return "\\" + std::string(bytes);
  if (point < 0x80 || (point >= 0xA1 && point <= 0xFF)) return std::string(bytes);
  return fmt::format("{{[}}U+{:04X}{{]}}", static_cast<unsigned>(point));
}

std::string latex_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = latex_text(cell);
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

}  // namespace

std::string latex_text(std::string_view text) {
  const std::string line = one_line(as_utf8(std::string(text)));
  std::string escaped;
  for (std::size_t at = 0; at < line.size();) {
    const auto first = static_cast<unsigned char>(line[at]);
    const auto length = static_cast<std::size_t>(std::max(1, std::countl_one(first)));
    const std::string_view bytes = std::string_view(line).substr(at, length);
    char32_t point = length == 1 ? first : first & (0x7FU >> length);
    for (const char next : bytes.substr(1))
      point = point << 6 | (static_cast<unsigned char>(next) & 0x3FU);
    escaped += latex_sign(point, bytes);
    at += length;
  }
  return escaped;
}

std::string latex_page(const std::string& title, const std::string& setting, const Table& table,
                       const std::vector<std::string>& below) {
  std::string alignments;
  std::vector<std::string> titles;
  for (const Column& column : table.columns) {
    alignments += column.align == Align::right ? 'r' : 'l';
    titles.push_back(column.title);
  }
  std::string rows;
  for (const std::vector<std::string>& row : table.rows) rows += latex_row(row);
  std::string paragraphs;
  for (const std::string& paragraph : below) paragraphs += "\n" + latex_text(paragraph) + "\n";
  return fmt::format(R"(\documentclass{{article}}
\usepackage[T1]{{fontenc}}
\usepackage[a4paper,landscape,margin=15mm]{{geometry}}
\usepackage{{longtable}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\tabcolsep}}{{4pt}}
\setcounter{{LTchunksize}}{{200}}
\begin{{document}}
\section*{{{}}}
{}

\footnotesize
\begin{{longtable}}{{{}}}
\hline
{}\hline
{}\hline
\end{{longtable}}
{}\end{{document}}
)",
                     latex_text(title), latex_text(setting), alignments, latex_row(titles), rows,
                     paragraphs);
}

}  // namespace speedlab
