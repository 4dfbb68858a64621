// Code, labs and diagnostics as reports and remote runs hold them; see docs/report-format.md.
#include <nlohmann/json.hpp>

#include "compute/formats/code_text.hpp"
#include "compute/formats/report_fields.hpp"

namespace speedlab {
namespace {

// A byte that is not UTF-8 becomes three.
constexpr std::size_t most_stored_source = 3 * (CodeFile::most_mib << 20);
constexpr int longest_file_name = 300;

nlohmann::ordered_json code_file_json(const CodeFile& file) {
  nlohmann::ordered_json json{{"name", file.name}, {"backend", id_of(file.backend)}};
  if (file.takes_block) json["takes_block"] = true;
  if (file.attempt > 0) json["attempt"] = file.attempt;
  if (!file.flags.empty()) json["flags"] = file.flags;
  json["source"] = file.source;
  for (const auto& [path, text] : file.headers) {
    json["headers"].push_back({{"name", path}, {"source", text}});
  }
  return json;
}

CodeFile code_file_from_json(const JsonField& json) {
  CodeFile file{json["name"].text(longest_file_name), backend_from_json(json["backend"])};
  const std::optional<Language> language = language_of(file.name);
  if (!language || (language == Language::cuda) != (file.backend == Backend::cuda)) {
    json["name"].refuse("must end in .cu for CUDA, and otherwise in .cpp or .c");
  }
  if (const JsonField block = json["takes_block"]) file.takes_block = block.flag();
  json["attempt"].read(file.attempt, 0, 1'000'000);
  json["flags"].each(200, [&](const JsonField& flag) { file.flags.push_back(flag.text(4000)); });
  file.source = json["source"].verbatim(most_stored_source);
  json["headers"].each(CodeFile::most_headers, [&](const JsonField& header) {
    const std::string path = header["name"].text();
    if (!is_header_path(path)) header["name"].refuse("must stay inside the file's folder");
    file.headers[path] = header["source"].verbatim(most_stored_source);
  });
  return file;
}

}  // namespace

std::string as_utf8(const std::string& text) {
  return nlohmann::json::parse(compact_text(text)).get<std::string>();
}

void add_code_json(const Plan& plan, nlohmann::ordered_json& json) {
  for (const CodeFile& file : plan.code) json["code"].push_back(code_file_json(file));
  if (plan.checks) json["check"] = true;
  if (!plan.lab) return;
  json["lab"] = {{"json", plan.lab->json}, {"reference", code_file_json(plan.lab->reference)}};
}

std::vector<CodeFile> code_from_json(const JsonField& plan) {
  std::vector<CodeFile> files;
  plan["code"].each(Plan::most_results,
                    [&](const JsonField& file) { files.push_back(code_file_from_json(file)); });
  return files;
}

std::optional<Lab> lab_from_json(const JsonField& plan) {
  const JsonField lab = plan["lab"];
  if (!lab) return std::nullopt;
  return Lab{plan["workload"].text(), lab["json"].verbatim(most_stored_source),
             code_file_from_json(lab["reference"])};
}

void add_code_json(const Result& result, nlohmann::ordered_json& row) {
  if (!result.job.code.empty()) row["code"] = result.job.code;
  if (result.job.attempt > 0) row["attempt"] = result.job.attempt;
  if (!result.build.empty()) row["build"] = result.build;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    nlohmann::ordered_json json{
        {"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
        {"line", diagnostic.line},
        {"column", diagnostic.column},
        {"message", diagnostic.message}};
    if (!diagnostic.header.empty()) json["header"] = diagnostic.header;
    row["diagnostics"].push_back(json);
  }
  if (!result.output.empty()) row["output"] = result.output;
}

void read_code_fields(const JsonField& row, Result& result) {
  if (result.job.level == code_level) {
    result.job.code = row["code"].text(longest_file_name);
    if (result.job.code.empty()) row["code"].refuse("is missing");
    row["attempt"].read(result.job.attempt, 0, 1'000'000);
  }
  row["build"].read(result.build, longest_stored_message);
  row["diagnostics"].each(1000, [&](const JsonField& json) {
    Diagnostic diagnostic{json["severity"].text() == "error" ? Severity::error : Severity::warning,
                          json["message"].text(longest_stored_message)};
    json["line"].read(diagnostic.line, 0, std::numeric_limits<int>::max());
    json["column"].read(diagnostic.column, 0, std::numeric_limits<int>::max());
    json["header"].read(diagnostic.header);
    result.diagnostics.push_back(diagnostic);
  });
  if (const JsonField output = row["output"]) result.output = output.paragraphs(20'000);
}

}  // namespace speedlab
