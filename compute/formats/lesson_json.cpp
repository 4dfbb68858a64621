#include "compute/formats/lesson_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compute/core/errors.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/workloads/catalog.hpp"

namespace speedlab {
namespace {

constexpr int most_lesson_mib = 1;

using PlanField = std::optional<std::string> PlanText::*;
constexpr std::array<std::pair<const char*, PlanField>, 8> typed_plan_fields{{
    {"sizes", &PlanText::sizes},
    {"threads", &PlanText::threads},
    {"blocks", &PlanText::blocks},
    {"backends", &PlanText::backends},
    {"levels", &PlanText::levels},
    {"runs", &PlanText::runs},
    {"time_limit", &PlanText::time_limit},
    {"gpu", &PlanText::gpu},
}};

/// People edit these files, and a misspelt key that was passed over would run another plan.
void require_known_keys(const JsonField& json, const std::vector<std::string>& known) {
  for (const std::string& key : json.keys()) {
    if (std::ranges::count(known, key) > 0) continue;
    json.refuse(fmt::format("has the unknown key {}. It may have: {}", in_quotes(key),
                            fmt::join(known, ", ")));
  }
}

/// Tries one field on its own, so that an error names it as the file does.
void require_valid(const JsonField& field, const PlanText& alone, const CpuInfo& cpu) {
  try {
    parse_plan(alone, cpu);
  } catch (const InputError& error) {
    field.refuse_because(error.what());
  }
}

void read_typed_options(const JsonField& json, const PlanText& bare, PlanText& text,
                        const CpuInfo& cpu) {
  const Workload& workload = find_workload(text.workload);
  for (const std::string& key : json.keys()) {
    if (!json[key]) continue;
    PlanText alone = bare;
    text.options[key] = alone.options[key] = json[key].as_typed();
    if (workload.find_option(key) == nullptr) require_valid(json, alone, cpu);
    require_valid(json[key], alone, cpu);
  }
}

}  // namespace

Plan typed_plan_from_json(const JsonField& json, const CpuInfo& cpu) {
  if (!json) json.refuse("is missing");
  std::vector<std::string> keys{"workload", "options", "trace"};
  for (const auto& [key, member] : typed_plan_fields) keys.emplace_back(key);
  require_known_keys(json, keys);

  PlanText bare;
  bare.workload = json["workload"].text();
  require_valid(json["workload"], bare, cpu);
  PlanText text = bare;
  read_typed_options(json["options"], bare, text, cpu);
  for (const auto& [key, member] : typed_plan_fields) {
    if (!json[key]) continue;
    PlanText alone = bare;
    text.*member = alone.*member = json[key].as_typed();
    require_valid(json[key], alone, cpu);
  }
  require_valid(json, text, cpu);
  Plan plan = parse_plan(text, cpu);
  if (const JsonField trace = json["trace"]) plan.trace = trace.flag();
  return plan;
}

Script script_from_json(const JsonField& json) {
  const auto words = [&](const char* key, int longest) {
    const JsonField field = json[key];
    if (!field) return std::string();
    std::string text = field.text(longest);
    if (text != field.text(longest + 1)) {
      field.refuse(fmt::format("is longer than {} characters", longest));
    }
    return text;
  };
  Script script{words("title", longest_title), words("question", longest_question),
                words("explanation", longest_explanation)};
  if (plain_text(script.title).empty()) json["title"].refuse("is missing");
  if (const JsonField view = json["view"]) {
    const std::string typed = view.text();
    try {
      script.view =
          static_cast<View>(parse_choice(typed, {view_ids.begin(), view_ids.end()}, "view"));
    } catch (const InputError& error) {
      view.refuse_because(error.what());
    }
  }
  return script;
}

nlohmann::ordered_json script_json(const Script& script) {
  return {{"title", script.title},
          {"question", script.question},
          {"explanation", script.explanation},
          {"view", id_of(script.view)}};
}

Lesson parse_lesson(std::string_view json, const CpuInfo& cpu) {
  const nlohmann::json tree = parse_json(json);
  if (!tree.contains("speedlab_lesson")) {
    throw InputError(tree.contains("benchmarks")
                         ? "It is a report, not a lesson."
                         : "It is not a Speedlab lesson: it has no field speedlab_lesson.");
  }
  const JsonField root(tree);
  require_format(root["speedlab_lesson"], lesson_format);
  Lesson lesson{"", script_from_json(root), typed_plan_from_json(root["plan"], cpu)};
  if (lesson.script.view == View::timeline) lesson.plan.trace = true;
  return lesson;
}

Lesson load_lesson(const std::filesystem::path& path, const CpuInfo& cpu) {
  return naming_file(path,
                     [&] { return parse_lesson(read_file(path, most_lesson_mib, "lesson"), cpu); });
}

std::string to_json(const Lesson& lesson, const CpuInfo& cpu) {
  nlohmann::ordered_json plan = plan_json(lesson.plan);
  if (lesson.plan.threads == std::vector{cpu.allowed_cores}) plan.erase("threads");
  plan.erase("gpu");

  // A line for each field, and a list on one line: this file is for people to edit.
  std::string text = fmt::format("{{\n  \"speedlab_lesson\": {},\n", lesson_format);
  const nlohmann::ordered_json script = script_json(lesson.script);
  for (const auto& [key, value] : script.items()) {
    text += fmt::format("  \"{}\": {},\n", key, compact_text(value));
  }
  std::vector<std::string> lines;
  for (const auto& [key, value] : plan.items()) {
    lines.push_back(fmt::format("    \"{}\": {}", key, compact_text(value)));
  }
  return text + fmt::format("  \"plan\": {{\n{}\n  }}\n}}\n", fmt::join(lines, ",\n"));
}

}  // namespace speedlab
