#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/formats/lab_fields.hpp"
#include "compute/formats/lab_types.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

constexpr std::size_t most_lab_parameters = 32;

/// One range serves all the fields of a struct, so it must fit each.
std::pair<double, double> lab_range(const JsonField& json, const Parameter& parameter) {
  bool has_integers = false;
  std::pair<double, double> limits{-1e300, 1e300};
  for (const Field& field : parameter.numbers()) {
    has_integers = has_integers || field.type.kind != NumberType::Kind::floating;
    const auto [least, most] = limits_of(field.type);
    limits = {std::max(limits.first, least), std::min(limits.second, most)};
  }
  if (!json) return {0, has_integers ? 100 : 1};
  if (json.count(2) != 2) json.refuse("must hold the least and the greatest value");
  const double low = json.item(0).number(limits.first, limits.second);
  const double high = json.item(1).number(low, limits.second);
  if (!has_integers) return {low, high};
  if (std::ceil(low) > high) json.refuse("holds no whole number");
  return {std::ceil(low), std::floor(high)};
}

Role lab_role(const JsonField& json) {
  if (json["value"] && json["length"]) json.refuse("has both a value and a length");
  if (json["value"] || (!json["role"] && !json["length"])) return Role::value;
  const auto* found =
      std::ranges::find(role_ids.begin() + 1, role_ids.end(), plain_text(json["role"].text()));
  if (found == role_ids.end()) json["role"].refuse("must be in, out, inout or sum");
  return static_cast<Role>(found - role_ids.begin());
}

void read_privacy(const JsonField& json, const Workload& workload, Parameter& parameter) {
  const JsonField is_private = json["private"];
  parameter.is_private = is_private && is_private.flag();
  if (parameter.is_private && parameter.is_output())
    is_private.refuse("is only for numbers and for arrays whose role is in");
  if (!parameter.is_private && !workload.parameters.empty() &&
      workload.parameters.back().is_private) {
    json.refuse("must come before the private parameters");
  }
}

Parameter lab_parameter(const JsonField& json, const Workload& workload) {
  const std::string name = json["name"].text(60);
  require_c_name(name, json["name"]);
  if (std::ranges::count(workload.parameters, name, &Parameter::name) > 0)
    json["name"].refuse("is repeated");
  const LabType type = parse_lab_field(json["type"], [&](const std::string& typed) {
    return lab_type(typed, workload.code_rules.header);
  });
  const Role role = lab_role(json);
  if (role == Role::value && !type.fields.empty())
    json.refuse("is a struct, so it needs a role and a length. The function gets a pointer to it");
  const JsonField amount = json[role == Role::value ? "value" : "length"];
  Parameter parameter{name, type.type, role,
                      role == Role::sum && !amount ? Formula("1") : lab_formula(amount, workload)};
  parameter.type_name = type.name;
  parameter.fields = type.fields;

  const Input usual = workload.input_at(workload.size.initial);
  const bool is_whole = parameter.is_buffer() || type.type.kind != NumberType::Kind::floating;
  const double constant = parameter.amount.names().empty() ? parameter.amount.at(usual) : 0;
  if (is_whole && constant != std::floor(constant)) amount.refuse("must be a whole number");
  if (!parameter.fits(usual))
    amount.refuse(parameter.is_buffer() ? "must be from 1 to 10¹² at the default size"
                                        : "does not fit its type at the default size");
  if (role == Role::in || role == Role::inout)
    parameter.range = lab_range(json["range"], parameter);
  read_privacy(json, workload, parameter);
  return parameter;
}

}  // namespace

void require_c_name(const std::string& name, const JsonField& json) {
  const auto is_letter = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  if (name.empty() || name.size() > 60 || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, is_letter)) {
    json.refuse("must be a name that C allows");
  }
}

Formula lab_formula(const JsonField& json, const Workload& workload) {
  return parse_lab_field(json, [&](const std::string& text) {
    Formula formula(text, workload.size.name);
    std::vector<std::string> known = ids_of(workload.options);
    known.insert(known.begin(), workload.size.name);
    for (const std::string& name : formula.names()) {
      if (std::ranges::count(known, name) > 0) continue;
      throw InputError(fmt::format("{} is unknown: {} called {}.", in_quotes(name),
                                   known.size() == 1 ? "the size is" : "the sizes and settings are",
                                   fmt::join(known, ", ")));
    }
    return formula;
  });
}

void read_lab_parameters(const JsonField& root, LabDescription& lab) {
  Workload& workload = lab.workload;
  root["parameters"].each(most_lab_parameters, [&](const JsonField& json) {
    warn_of_lab_keys(json, {"name", "type", "value", "role", "length", "range", "private"}, lab);
    workload.parameters.push_back(lab_parameter(json, workload));
  });
  const auto output = std::ranges::find_if(workload.parameters, &Parameter::is_output);
  if (output == workload.parameters.end())
    root["parameters"].refuse("must hold one whose role is out, inout or sum");
  workload.answer_title = (output->amount.text() == "1" ? "" : "Sum of ") + output->name +
                          (output->fields.empty() ? "" : "." + output->fields.front().name);
}

}  // namespace speedlab
