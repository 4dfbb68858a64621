// A workload's description as a report holds it; docs/report-format.md has the fields.
#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/formats/lab_fields.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

constexpr std::size_t most_described = 100;  // Parameters, options, choices or levels.

nlohmann::ordered_json level_json(const Workload& workload, const Level& level) {
  nlohmann::ordered_json json{{"id", level.id}, {"title", level.title}, {"summary", level.summary}};
  if (level.mistake) json["mistake"] = true;
  if (level.gpu_aids.tensor_cores) json["tensor_cores"] = true;
  if (level.gpu_aids.pinned_copies) json["pinned_copies"] = true;
  if (level.effort) {
    json["operations"] = level.effort->operations.text();
    json["bytes"] = level.effort->bytes.text();
    if (const auto& least = level.effort->least_bytes) json["least_bytes"] = least->text();
  }
  for (const Variant& variant : workload.variants) {
    if (variant.level != level.id) continue;
    nlohmann::ordered_json own{{"backend", id_of(variant.backend)}};
    if (variant.block_choice == BlockChoice::own) own["own_block"] = true;
    if (variant.is_hybrid) own["hybrid"] = true;
    if (level.mistake) own.update({{"faulty", variant.bug.faulty}, {"right", variant.bug.right}});
    if (variant.bug.right_level != textbook_level) own["right_level"] = variant.bug.right_level;
    json["variants"].push_back(own);
  }
  return json;
}

nlohmann::ordered_json option_spec_json(const OptionSpec& option) {
  nlohmann::ordered_json json{{"id", option.id},
                              {"title", option.title},
                              {"help", option.help},
                              {"initial", option.initial},
                              {"choices", option.choices}};
  if (option.kind != OptionSpec::Kind::plain)
    json["kind"] = option.kind == OptionSpec::Kind::size ? "size" : "real";
  if (option.owner) {
    json.update({{"level", option.owner->first}, {"backend", id_of(option.owner->second)}});
  }
  return json;
}

/// Ids go into the names of results and files, so they are as plain as the built-in ones.
std::string id_from_json(const JsonField& json, const std::vector<std::string>& taken = {}) {
  std::string id = json.text(60);
  if (id.empty() ||
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    json.refuse("must be small letters, digits and hyphens");
  }
  if (std::ranges::count(taken, id) > 0) json.refuse("is repeated");
  return id;
}

bool flag_from_json(const JsonField& json) { return json && json.flag(); }

/// It may name the size, and those options that give the input a number.
Formula formula_from_json(const JsonField& json, const Workload& workload) {
  const std::vector<OptionSpec>& options = workload.options;
  const std::string text = json.as_typed();
  try {
    Formula formula(text, workload.size.name);
    for (const std::string& name : formula.names()) {
      const auto option = std::ranges::find(options, name, &OptionSpec::id);
      if (name == workload.size.name ||
          (option != options.end() && option->choices.empty() && !option->owner)) {
        continue;
      }
      throw InputError(in_quotes(name) + " is not a number that it may use.");
    }
    return formula;
  } catch (const InputError& error) {
    json.refuse_because(error.what());
  }
}

SizeSpec size_spec_from_json(const JsonField& json) {
  SizeSpec size;
  const std::string shape = json["shape"].text();
  if (shape != "line" && shape != "square") json["shape"].refuse("must be line or square");
  size.shape = shape == "square" ? Shape::square : Shape::line;
  size.largest = json["largest"].integer<Index>(1, Index{1} << (shape == "square" ? 26 : 52));
  size.initial = json["initial"].integer<Index>(1, size.largest);
  json["items_per_unit"].read(size.items_per_unit, 1, 100);
  json["name"].read(size.name, 60);
  return size;
}

NumberType type_from_json(const JsonField& json) {
  if (json["struct_bytes"])
    return {NumberType::Kind::record, json["struct_bytes"].integer(1, 1 << 20)};
  const auto* type = std::ranges::find(type_names, json["type"].text(),
                                       [](const auto& named) { return named.second; });
  if (type == type_names.end()) json["type"].refuse("is none of C's number types");
  return type->first;
}

Parameter parameter_from_json(const JsonField& json, const Workload& workload) {
  const NumberType type = type_from_json(json);
  const auto* role = role_ids.begin();
  if (json["role"]) role = std::ranges::find(role + 1, role_ids.end(), json["role"].text());
  if (role == role_ids.end()) json["role"].refuse("must be in, out, inout or sum");
  Parameter parameter{json["name"].text(), type, static_cast<Role>(role - role_ids.begin()),
                      formula_from_json(json[json["role"] ? "length" : "value"], workload)};
  parameter.is_private = flag_from_json(json["private"]);
  if (type.kind == NumberType::Kind::record) parameter.type_name = json["type"].text();
  return parameter;
}

/// Only what differs from a built-in workload's.
void add_rules_json(const CodeRules& rules, nlohmann::ordered_json& json) {
  if (rules.function != CodeRules().function) json["function"] = rules.function;
  for (const Backend backend : rules.backends) json["backends"].push_back(id_of(backend));
  if (rules.late_factor != 1) json["late"] = rules.late_factor;
  if (rules.has_host_pointers) json["host_pointers"] = true;
}

CodeRules rules_from_json(const JsonField& json) {
  CodeRules rules;
  json["function"].read(rules.function);
  json["backends"].each(all_backends.size(), [&](const JsonField& backend) {
    rules.backends.push_back(backend_from_json(backend));
  });
  if (const JsonField late = json["late"]) rules.late_factor = late.number(0, 1);
  rules.has_host_pointers = flag_from_json(json["host_pointers"]);
  return rules;
}

OptionSpec option_spec_from_json(const JsonField& json, const Workload& workload) {
  // A lab's sizes and settings have the names that its code gives them.
  const JsonField kind = json["kind"];
  OptionSpec option{kind ? json["id"].text(60) : id_from_json(json["id"], ids_of(workload.options)),
                    json["title"].text(),
                    "",
                    "",
                    {}};
  if (kind) {
    require_c_name(option.id, json["id"]);
    option.kind = kind.text() == "size" ? OptionSpec::Kind::size : OptionSpec::Kind::real;
  }
  json["help"].read(option.help);
  json["choices"].each(most_described, [&](const JsonField& choice) {
    option.choices.push_back(id_from_json(choice, option.choices));
  });
  option.initial = option_from_json(json["initial"], option);
  if (json["level"]) option.owner = {json["level"].text(), backend_from_json(json["backend"])};
  return option;
}

void add_level_from_json(const JsonField& json, Workload& workload) {
  Level level{id_from_json(json["id"], ids_of(workload.levels)), json["title"].text(), ""};
  json["summary"].read(level.summary);
  level.mistake = flag_from_json(json["mistake"]);
  level.gpu_aids = {flag_from_json(json["tensor_cores"]), flag_from_json(json["pinned_copies"])};
  if (json["operations"]) {
    level.effort = {formula_from_json(json["operations"], workload),
                    formula_from_json(json["bytes"], workload)};
    if (json["least_bytes"])
      level.effort->least_bytes = formula_from_json(json["least_bytes"], workload);
  }
  json["variants"].each(all_backends.size(), [&](const JsonField& own) {
    Variant variant{level.id, backend_from_json(own["backend"])};
    if (flag_from_json(own["own_block"])) variant.block_choice = BlockChoice::own;
    variant.is_hybrid = flag_from_json(own["hybrid"]);
    if (level.mistake) variant.bug = {own["faulty"].text(), own["right"].text()};
    own["right_level"].read(variant.bug.right_level);
    workload.variants.push_back(variant);
  });
  workload.levels.push_back(level);
}

}  // namespace

nlohmann::ordered_json workload_json(const Workload& workload) {
  const SizeSpec& size = workload.size;
  nlohmann::ordered_json json{{"id", workload.id},
                              {"title", workload.title},
                              {"description", workload.description},
                              {"answer_title", workload.answer_title},
                              {"size",
                               {{"shape", size.shape == Shape::square ? "square" : "line"},
                                {"initial", size.initial},
                                {"largest", size.largest},
                                {"items_per_unit", size.items_per_unit}}}};
  if (size.name != SizeSpec().name) json["size"]["name"] = size.name;
  add_rules_json(workload.code_rules, json);
  for (const Parameter& parameter : workload.parameters) {
    nlohmann::ordered_json own{{"name", parameter.name}, {"type", name_of(parameter.type)}};
    if (parameter.type.kind == NumberType::Kind::record)
      own.update({{"type", parameter.type_name}, {"struct_bytes", parameter.type.bytes}});
    if (parameter.is_private) own["private"] = true;
    if (parameter.is_buffer()) own["role"] = role_ids.at(static_cast<std::size_t>(parameter.role));
    own[parameter.is_buffer() ? "length" : "value"] = parameter.amount.text();
    json["parameters"].push_back(own);
  }
  for (const OptionSpec& option : workload.options) {
    json["options"].push_back(option_spec_json(option));
  }
  for (const Level& level : workload.levels) json["levels"].push_back(level_json(workload, level));
  return json;
}

Workload workload_from_json(const JsonField& json) {
  Workload workload;
  workload.id = id_from_json(json["id"]);
  workload.title = json["title"].text();
  json["description"].read(workload.description);
  workload.answer_title = json["answer_title"].text();
  workload.size = size_spec_from_json(json["size"]);
  workload.code_rules = rules_from_json(json);
  json["options"].each(most_described, [&](const JsonField& option) {
    workload.options.push_back(option_spec_from_json(option, workload));
  });
  json["parameters"].each(most_described, [&](const JsonField& parameter) {
    workload.parameters.push_back(parameter_from_json(parameter, workload));
  });
  json["levels"].each(most_described,
                      [&](const JsonField& level) { add_level_from_json(level, workload); });
  return workload;
}

}  // namespace speedlab
