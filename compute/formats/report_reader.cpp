#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <set>
#include <system_error>
#include <tuple>

#include "compute/base/errors.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/formats/report_json.hpp"

namespace speedlab {
namespace {

constexpr std::size_t most_report_mib = most_report_bytes >> 20;

void require_own_format(const nlohmann::json& json) {
  if (json.contains("speedlab_lesson")) {
    throw InputError(
        "It is a lesson, not a report. Open it from the Lessons menu, or with --lesson.");
  }
  const bool has_context = json.contains("context");
  if (!has_context || !json.at("context").contains("speedlab_format")) {
    throw InputError(has_context && json.contains("benchmarks")
                         ? "It is not a Speedlab report, but a plain Google Benchmark file."
                         : "It is not a Speedlab report: it has no context.speedlab_format.");
  }
  const JsonField root(json);
  const JsonField context = root["context"];
  require_format(context["speedlab_format"], report_format);
}

Workload workload_of_report(const JsonField& root, const Catalog& catalog) {
  const JsonField plan = root["plan"];
  const std::string id = plan["workload"].text();
  const JsonField described = root["workload"];
  if (!described) return find_workload(catalog, id);
  Workload workload = workload_from_json(described);
  if (workload.id != id) plan["workload"].refuse("is not the workload that the report describes");
  return workload;
}

/// In running order. Results without an `index` come last, in the order that a plan would give.
std::vector<Result> results_from_json(const JsonField& root, const Workload& workload,
                                      const Plan& plan) {
  constexpr std::size_t any_length = most_report_bytes;
  const std::size_t count =
      root["benchmarks"].count(any_length) + root["not_passed"].count(any_length);
  if (count == 0) throw InputError("It holds no results.");
  if (count > Plan::most_results) throw InputError("It holds over 10,000 results.");

  std::multimap<std::tuple<int, Input, const Level*, Backend>, Result> ordered;
  std::set<Job> jobs;
  for (const char* list : {"benchmarks", "not_passed"}) {
    root[list].each(count, [&](const JsonField& row) {
      Result result = result_from_json(row, workload, plan);
      const Job& job = result.job;
      if (!jobs.insert(job).second) row.refuse("repeats " + job_name(workload.id, job));
      int index = Plan::most_results;
      row["index"].read(index, 0, Plan::most_results - 1);
      std::tuple place(index, job.input, workload.find_level(job.level), job.backend);
      ordered.emplace(std::move(place), std::move(result));
    });
  }
  std::vector<Result> results;
  results.reserve(count);
  for (auto& [place, result] : ordered) results.push_back(std::move(result));
  return results;
}

}  // namespace

Report parse_report(std::string_view json, const Catalog& catalog) {
  require_size(json.size(), most_report_mib, "report");
  const nlohmann::json tree = parse_json(json);
  require_own_format(tree);
  const JsonField root(tree);
  const JsonField context = root["context"];
  const JsonField plan = root["plan"];

  Report report;
  report.workload = workload_of_report(root, catalog);
  const Workload& workload = report.workload;
  context["date"].read(report.date);
  context["name"].read(report.name);
  if (const JsonField recording = context["recording"]) report.recording = recording.flag();
  if (const JsonField lesson = root["lesson"]) report.lesson_text = lesson_text_from_json(lesson);
  report.plan = plan_from_json(plan, workload);
  report.machine = machine_from_json(context, report.plan.gpu);
  report.results = results_from_json(root, workload, report.plan);
  cover_results(report);
  return report;
}

Report load_report(const std::filesystem::path& path, const Catalog& catalog) {
  return naming_file(
      path, [&] { return parse_report(read_file(path, most_report_mib, "report"), catalog); });
}

}  // namespace speedlab
