#include "compute/marking/uploads/gradescope.hpp"

#include <fmt/format.h>

#include <chrono>
#include <regex>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/points.hpp"
#include "compute/formats/json_field.hpp"

namespace speedlab {
namespace {

using ResultsJson = nlohmann::ordered_json;

double in_hundredths(double value) { return std::round(100 * value) / 100; }

/// "2026-07-31T23:00:00.000000-07:00", less the fraction of a second.
std::chrono::sys_seconds gradescope_time(const JsonField& field) {
  static const std::regex form(
      R"((\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.\d+)?(?:Z|([+-])(\d\d):(\d\d)))");
  const std::string text = field.text();
  std::smatch parts;
  if (!std::regex_match(text, parts, form)) field.refuse("is not a date with a time and a zone");
  const auto part = [&](int index) { return parts[index].matched ? std::stoi(parts[index]) : 0; };
  using std::chrono::hours;
  using std::chrono::minutes;
  const std::chrono::sys_days day = std::chrono::year(part(1)) / part(2) / part(3);
  const minutes zone = (hours(part(8)) + minutes(part(9))) * (parts[7] == "-" ? -1 : 1);
  return day + hours(part(4)) + minutes(part(5)) + std::chrono::seconds(part(6)) - zone;
}

std::string compiler_errors_of(const Report& report) {
  constexpr int most_lines = 20;
  std::string text;
  int lines = 0;
  for (const Result& result : report.results) {
    if (result.job.code.empty() || result.status() != Status::failed) continue;
    for (const Diagnostic& one : result.diagnostics) {
      if (one.severity != Severity::error || one.line == 0 || ++lines > most_lines) continue;
      text += fmt::format("\n{}:{}: {}", one.header.empty() ? result.job.code : one.header,
                          one.line, one.message);
    }
  }
  return text;
}

/// It leaves the sum out, which Gradescope holds back while a test is hidden.
std::string gradescope_output(const Mark& mark, const Report* report) {
  std::string text = fmt::format("Status: {}.", id_of(mark.status));
  const auto add = [&](const std::string& line) { text += line.empty() ? "" : "\n" + line; };
  add(mark.reason);
  if (!mark.unchecked.empty()) add("These checks could not run here: " + unchecked_ids(mark) + ".");
  if (mark.score.late_factor != 1)
    add(fmt::format("It was late, so its points are multiplied by {}.", mark.score.late_factor));
  add(mark.comment);
  if (!mark.grade()) {
    add(mark.score.doubt);
    add("It could not be marked in full, so it has no score. Please tell your teacher.");
  }
  return report == nullptr ? text : text + compiler_errors_of(*report);
}

ResultsJson gradescope_test(const CaseScore& one, bool has_score) {
  ResultsJson test{{"name", one.name}};
  if (has_score) {
    test["score"] = in_hundredths(one.earned + one.speed_earned);
    test["max_score"] = in_hundredths(one.most + one.speed_most);
  }
  // A right answer that lacks points for speed would otherwise show as failed.
  if (one.end != CaseOutcome::End::undecided)
    test["status"] = one.end == CaseOutcome::End::right ? "passed" : "failed";
  test["output"] = case_remark(one);
  test["visibility"] = one.is_hidden ? "after_published" : "visible";
  return test;
}

}  // namespace

std::string gradescope_results(const Gradebook& gradebook, const Mark& mark, const Report* report) {
  const std::optional<double> grade = mark.grade();
  ResultsJson results;
  if (grade) results["score"] = *grade;
  results["output"] = gradescope_output(mark, report);
  for (const char* key : {"output_format", "test_output_format", "test_name_format"})
    results[key] = "text";
  results["visibility"] = "visible";
  results["stdout_visibility"] = "hidden";
  if (mark.is_final()) {
    for (const CaseScore& one : mark.score.cases)
      results["tests"].push_back(gradescope_test(one, grade.has_value()));
  }
  if (grade && !results.contains("tests")) {
    results["tests"].push_back(
        {{"name", gradebook.title}, {"score", *grade}, {"max_score", gradebook.most_points}});
  }
  // Each submission gets another machine, so the speed-up is the fairer figure, and comes first.
  if (mark.rank > 0 && mark.speedup) {
    results["leaderboard"] = {{{"name", "Speed-up"}, {"value", in_hundredths(*mark.speedup)}},
                              {{"name", "Time (ms)"},
                               {"value", std::round(Seconds(mark.time()).count() * 1e7) / 1e4},
                               {"order", "asc"}}};
  }
  return results.dump(2, ' ', false, ResultsJson::error_handler_t::replace) + '\n';
}

bool is_late_in_gradescope(std::string_view metadata) {
  constexpr std::size_t most_members = 1000;
  // Earlier results make up most of the file, and are of any size and depth.
  const auto without_history = [](int depth, nlohmann::json::parse_event_t event,
                                  const nlohmann::json& parsed) {
    return depth != 1 || event != nlohmann::json::parse_event_t::key ||
           parsed != "previous_submissions";
  };
  const nlohmann::json tree = nlohmann::json::parse(metadata, without_history, false);
  if (!tree.is_object()) throw InputError("It is not a JSON object.");
  const JsonField root(tree);
  const JsonField created = root["created_at"];
  const JsonField usual = root["assignment"];
  const JsonField users = root["users"];
  std::optional<std::chrono::sys_seconds> due;
  const auto allow = [&](const JsonField& assignment) {
    if (const JsonField date = assignment["due_date"])
      due = std::max(due, std::optional(gradescope_time(date)));
  };
  users.each(most_members, [&](const JsonField& user) { allow(user["assignment"]); });
  if (!due) allow(usual);
  // A due date is shown to the minute, and all of that minute is in time.
  return due && gradescope_time(created) >= *due + std::chrono::minutes(1);
}

}  // namespace speedlab
