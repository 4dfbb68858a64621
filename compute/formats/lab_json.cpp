#include "compute/formats/lab_json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/json_text.hpp"
#include "compute/formats/lab_fields.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

/// For text that parse_json() has accepted.
nlohmann::ordered_json in_written_order(const std::string& json) {
  return nlohmann::ordered_json::parse(json, nullptr, true, true);
}

std::vector<std::string> sizes_in_order(const std::string& json) {
  std::vector<std::string> names;
  const nlohmann::ordered_json sizes = in_written_order(json)["sizes"];
  for (const auto& size : sizes.items()) names.push_back(size.key());
  return names;
}

/// One of two words, of which the first is the default.
bool is_second_choice(const JsonField& json, const std::string& usual, const std::string& other) {
  if (!json) return false;
  const std::string word = plain_text(json.text());
  if (word != usual && word != other) json.refuse(fmt::format("must be {} or {}", usual, other));
  return word == other;
}

void add_lab_texts(const Lab& lab, CodeRules& rules) {
  constexpr std::string_view driver = "driver.";
  for (const auto& [path, text] : lab.texts) {
    if (path == lab_header_name) rules.header = text;
    if (path.starts_with(driver)) rules.drivers[path.substr(driver.size())] = text;
    if (path.starts_with(lab_given_folder))
      rules.given[path.substr(lab_given_folder.size())] = text;
  }
}

void read_code_rules(const JsonField& root, CodeRules& rules) {
  root["function"].read(rules.function);
  // A driver may call a class's method.
  const std::size_t scope = rules.drivers.empty() ? std::string::npos : rules.function.find("::");
  require_c_name(rules.function.substr(0, scope), root["function"]);
  if (scope != std::string::npos)
    require_c_name(rules.function.substr(scope + 2), root["function"]);
  for (const char* taken : {"main", "fill", "judge"}) {
    if (rules.function == taken) root["function"].refuse("may not be main, fill or judge");
  }
  if (const JsonField backends = root["backends"]; backends && !backends.as_typed().empty())
    rules.backends = parse_lab_field(backends, parse_backends);
  if (const JsonField late = root["late"]) rules.late_factor = late.number(0, 1);
  rules.has_host_pointers = is_second_choice(root["pointers"], "device", "host");
  rules.findings_only_warn = is_second_choice(root["findings"], "fail", "warn");
  if (const JsonField flags = root["flags"]) {
    const std::string typed = flags.text(4000);
    rules.flags = parse_lab_field(flags, [&](const std::string&) { return parse_flags(typed); });
  }
  root["forbid"].each(200, [&](const JsonField& name) {
    if (plain_text(rules.forbidden.emplace_back(name.text())).empty()) name.refuse("is empty");
  });
}

void read_lab_effort(const JsonField& root, Workload& workload) {
  if (!root["operations"] && !root["bytes"]) return;
  for (const char* key : {"operations", "bytes"}) {
    if (!root[key]) root[key].refuse("is missing: give both operations and bytes, or neither");
  }
  workload.levels.front().effort = {lab_formula(root["operations"], workload),
                                    lab_formula(root["bytes"], workload)};
}

}  // namespace

void warn_of_lab_keys(const JsonField& json, const std::vector<std::string>& known,
                      LabDescription& lab) {
  for (const std::string& key : json.keys()) {
    if (std::ranges::count(known, key) > 0 || lab.warnings.size() >= 8) continue;
    lab.warnings.push_back(fmt::format("The unknown key {} is passed over. Known there: {}.",
                                       in_quotes(one_line(key)), fmt::join(known, ", ")));
  }
}

LabDescription describe_lab(const Lab& lab) {
  const nlohmann::json tree = parse_json(lab.json);
  if (!tree.contains("speedlab_lab")) {
    throw InputError("It is not a Speedlab lab: it has no field speedlab_lab.");
  }
  const JsonField root(tree);
  require_format(root["speedlab_lab"], lab_format);

  LabDescription described;
  described.format = root["speedlab_lab"].number(1, lab_format) < 2 ? 1 : 2;
  warn_of_lab_keys(root, {"speedlab_lab", "title",  "description", "task",     "function",
                          "size",         "sizes",  "smallest",    "settings", "tolerance",
                          "operations",   "bytes",  "parameters",  "cases",    "backends",
                          "flags",        "forbid", "late",        "findings", "pointers"},
                   described);
  Workload& workload = described.workload;
  workload.id = lab.id;
  workload.title = root["title"].text(80);
  if (plain_text(workload.title).empty()) root["title"].refuse("is missing");
  root["description"].read(workload.description);
  if (const JsonField tolerance = root["tolerance"]) described.tolerance = tolerance.number(0, 0.5);
  add_lab_texts(lab, workload.code_rules);
  read_code_rules(root, workload.code_rules);

  read_lab_quantities(root, sizes_in_order(lab.json), described);
  read_lab_parameters(root, described);
  settle_lab_size(root, described);
  read_lab_cases(root, described);

  workload.levels = {{textbook_level, "Reference", "the lab's own serial code"}};
  read_lab_effort(root, workload);
  if (!lab.is_students_copy) workload.variants = {{textbook_level, Backend::serial}};
  return described;
}

std::string function_of(const std::optional<Lab>& lab) {
  return lab ? describe_lab(*lab).workload.code_rules.function : CodeRules().function;
}

std::string without_hidden_cases(const std::string& json) {
  nlohmann::ordered_json tree = in_written_order(json);
  if (tree.contains("cases") && tree["cases"].is_array()) {
    nlohmann::ordered_json visible = nlohmann::ordered_json::array();
    for (const nlohmann::ordered_json& one : tree["cases"]) {
      if (!one.contains("hidden") || one["hidden"] != true) visible.push_back(one);
    }
    tree["cases"] = visible;
  }
  return tree.dump(1) + "\n";
}

}  // namespace speedlab
