#include "compute/code/check/oclgrind_reports.hpp"

#include <sstream>

#include "compute/code/diagnostics.hpp"

namespace speedlab {
namespace {

/// The three numbers in "Local(1,0,0)".
std::vector<int> indices_after(const std::string& line, std::string_view word) {
  const std::size_t at = line.find(word);
  if (at == std::string::npos) return {};
  std::vector<int> indices(3);
  std::istringstream numbers(line.substr(at + word.size()));
  char sign = 0;
  for (int& index : indices) numbers >> sign >> index;
  return indices;
}

/// "At line 5 (column 8) of ./own/_code.cl:".
Diagnostic place_in_report(const std::string& line) {
  int number = 0;
  std::istringstream(line.substr(std::string_view("At line").size())) >> number;
  return own_place(line.substr(0, line.size() - 1), number).value_or(Diagnostic{});
}

/// `line` is without its tab. An instruction and a quoted line of code are indented further.
void add_report_line(const std::string& line, OclgrindReport& report) {
  const bool names_item = line.find("ntity:") != std::string::npos && !line.starts_with(' ');
  if (names_item || report.parties.empty()) {
    if (report.parties.empty() || !report.parties.back().block.empty())
      report.parties.emplace_back();
  }
  OclgrindReport::Party& party = report.parties.back();
  if (names_item) {
    party.thread = indices_after(line, "Local");
    party.block = indices_after(line, "Group");
  } else if (line.starts_with("At line ")) {
    if (party.place.line == 0) party.place = place_in_report(line);
  } else if (line.starts_with(' ')) {
    if (party.instruction.empty()) party.instruction = line;
  } else if (!line.empty()) {
    report.details.push_back(line);
  }
}

/// A report is an empty line, a title, lines that begin with a tab, and perhaps an empty line.
std::string without_reports(const std::string& text, const std::string& call,
                            std::vector<OclgrindReport>& reports) {
  std::vector<std::string> lines;
  std::istringstream all(text);
  for (std::string line; std::getline(all, line);) lines.push_back(line);
  std::string rest;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool is_title = lines[at].starts_with("OCLGRIND FATAL ERROR") ||
                          (at + 1 < lines.size() && lines[at + 1].starts_with("\tKernel:"));
    if (!is_title) {
      if (!lines[at].empty() && !lines[at].starts_with("Oclgrind: ")) rest += lines[at] + "\n";
      continue;
    }
    OclgrindReport& report = reports.emplace_back(OclgrindReport{call, lines[at]});
    // A fatal error's reason has a line of its own.
    if (report.title.starts_with("OCLGRIND") && at + 1 < lines.size())
      report.details.push_back(lines[++at]);
    while (at + 1 < lines.size() && lines[at + 1].starts_with('\t'))
      add_report_line(lines[++at].substr(1), report);
  }
  return rest;
}

}  // namespace

std::vector<OclgrindReport> take_oclgrind_reports(Printed& prints) {
  std::vector<OclgrindReport> reports;
  for (Printed::Part& part : prints.parts)
    part.text = without_reports(part.text, part.call, reports);
  return reports;
}

}  // namespace speedlab
