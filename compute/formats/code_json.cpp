// Code, labs and diagnostics as reports and remote runs hold them; see docs/report-format.md.
#include <nlohmann/json.hpp>

#include "compute/formats/call_json.hpp"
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
  if (file.submission > 0) json["submission"] = file.submission;
  if (!file.folder.empty()) json["folder"] = file.folder;
  if (!file.flags.empty()) json["flags"] = file.flags;
  if (!file.angled.empty()) json["angled"] = file.angled;
  json["source"] = file.source;
  for (const auto& [path, text] : file.headers) {
    json["headers"].push_back({{"name", path}, {"source", text}});
    if (file.linked.contains(path)) json["headers"].back()["linked"] = true;
  }
  return json;
}

CodeFile code_file_from_json(const JsonField& json) {
  CodeFile file{json["name"].text(longest_file_name), backend_from_json(json["backend"])};
  const std::optional<Language> language = language_of(file.name);
  if (!language || (language == Language::cuda) != (row_of(file.backend).ending == "cu")) {
    json["name"].refuse("must end in .cu for CUDA, and otherwise in .cpp or .c");
  }
  if (const JsonField block = json["takes_block"]) file.takes_block = block.flag();
  json["attempt"].read(file.attempt, 0, 1'000'000);
  json["submission"].read(file.submission, 0, 1'000'000);
  json["folder"].read(file.folder);
  if (!file.folder.empty() && !(file.folder.ends_with('/') && is_header_path(file.folder + "x")))
    json["folder"].refuse("must end in a slash, and stay inside the project's folder");
  json["flags"].each(200, [&](const JsonField& flag) { file.flags.push_back(flag.text(4000)); });
  json["angled"].each(CodeFile::most_headers,
                      [&](const JsonField& name) { file.angled.insert(name.text()); });
  file.source = json["source"].verbatim(most_stored_source);
  json["headers"].each(CodeFile::most_headers, [&](const JsonField& header) {
    const std::string path = header["name"].text();
    if (!is_header_path(path)) header["name"].refuse("must stay inside the file's folder");
    file.headers[path] = header["source"].verbatim(most_stored_source);
    if (const JsonField linked = header["linked"]; linked && linked.flag()) {
      if (!language_of(path)) header["name"].refuse("must end in .cpp, .c or .cu to be linked");
      file.linked.insert(path);
    }
  });
  return file;
}

}  // namespace

void add_code_json(const Plan& plan, nlohmann::ordered_json& json) {
  for (const CodeFile& file : plan.code) json["code"].push_back(code_file_json(file));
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
  if (result.own_speedup) row["own_speedup"] = *result.own_speedup;
  if (result.job.submission > 0) row["submission"] = result.job.submission;
  for (const Check check : result.unchecked) row["unchecked"].push_back(id_of(check));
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
  add_prints_json(result.output, row);
  if (result.failing_call) row["failing_call"] = call_json(*result.failing_call);
}

void read_code_fields(const JsonField& row, Result& result) {
  if (result.job.level == code_level) {
    result.job.code = row["code"].text(longest_file_name);
    if (result.job.code.empty()) row["code"].refuse("is missing");
    row["attempt"].read(result.job.attempt, 0, 1'000'000);
    if (const JsonField ratio = row["own_speedup"]) result.own_speedup = ratio.number(1e-15, 1e15);
    row["submission"].read(result.job.submission, 0, 1'000'000);
  }
  row["unchecked"].each(100, [&](const JsonField& check) {
    const auto* known = std::ranges::find(check_ids, check.text());
    if (known == check_ids.end()) check.refuse("is no check that this version knows");
    result.unchecked.push_back(static_cast<Check>(known - check_ids.begin()));
  });
  row["build"].read(result.build, longest_stored_message);
  row["diagnostics"].each(1000, [&](const JsonField& json) {
    Diagnostic diagnostic{json["severity"].text() == "error" ? Severity::error : Severity::warning,
                          json["message"].text(longest_stored_message)};
    json["line"].read(diagnostic.line, 0, std::numeric_limits<int>::max());
    json["column"].read(diagnostic.column, 0, std::numeric_limits<int>::max());
    json["header"].read(diagnostic.header);
    result.diagnostics.push_back(diagnostic);
  });
  result.output = prints_from_json(row);
  if (const JsonField call = row["failing_call"]) result.failing_call = call_from_json(call);
}

}  // namespace speedlab
