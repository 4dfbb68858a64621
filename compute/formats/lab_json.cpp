#include "compute/formats/lab_json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/json_field.hpp"
#include "compute/formats/json_text.hpp"
#include "compute/formats/typed_list.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

constexpr std::size_t most_lab_parameters = 32;
constexpr double most_lab_items = 1e12;

/// Takes C's words in any order, and <stdint.h>'s names.
NumberType lab_type(const JsonField& json) {
  using Kind = NumberType::Kind;
  NumberType type = type_of<int>;
  bool known = false;
  bool is_long = false;
  std::istringstream words(plain_text(json.text()));
  for (std::string word; words >> word;) {
    if (word.starts_with("std::")) word.erase(0, 5);
    if (word == "size_t") word = "uint64_t";
    if (word.starts_with("uint") || word == "unsigned") type.kind = Kind::unsigned_integer;
    if (word.starts_with("uint")) word.erase(0, 1);
    const std::map<std::string, int> sizes{{"char", 1},    {"short", 2},   {"long", 8},
                                           {"int8_t", 1},  {"int16_t", 2}, {"int32_t", 4},
                                           {"int64_t", 8}, {"float", 4},   {"double", 8}};
    known = sizes.contains(word) || word == "int" || word.ends_with("signed") || word == "const";
    if (!known) break;
    if (sizes.contains(word)) type.bytes = sizes.at(word);
    if (word == "float" || word == "double") type.kind = Kind::floating;
    is_long = is_long || word == "long";
  }
  if (!known || (is_long && type.kind == Kind::floating) || name_of(type).empty()) {
    json.refuse("must be float, double or an integer type such as int or long long, with no *");
  }
  return type;
}

Formula lab_formula(const JsonField& json) {
  const std::string text = json.as_typed();
  try {
    Formula formula(text);
    if (formula.is_over_size()) throw InputError("Write a product: there is no division.");
    for (const std::string& name : formula.names()) {
      if (name != "n") throw InputError(in_quotes(name) + " is unknown: the size is called n.");
    }
    return formula;
  } catch (const InputError& error) {
    json.refuse_because(error.what());
  }
}

std::pair<double, double> limits_of(NumberType type) {
  if (type.kind == NumberType::Kind::floating) {
    const double most = type.bytes == 4 ? 3e38 : 1e300;
    return {-most, most};
  }
  // Beyond 2⁵³ a double no longer holds every integer.
  const bool is_signed = type.kind == NumberType::Kind::signed_integer;
  const double span = std::ldexp(1, std::min(53, 8 * type.bytes - (is_signed ? 1 : 0)));
  return {is_signed ? -span : 0, span - 1};
}

bool fits_at(const Parameter& parameter, Index size) {
  const double amount = parameter.amount.at({size, {}});
  const auto [least, most] =
      parameter.is_buffer() ? std::pair(1.0, most_lab_items) : limits_of(parameter.type);
  return amount >= least && amount <= most;
}

void warn_of_lab_keys(const JsonField& json, const std::vector<std::string>& known,
                      std::vector<std::string>& warnings) {
  for (const std::string& key : json.keys()) {
    if (std::ranges::count(known, key) > 0 || warnings.size() >= 8) continue;
    warnings.push_back(fmt::format("The unknown key {} is passed over. Known there: {}.",
                                   in_quotes(one_line(key)), fmt::join(known, ", ")));
  }
}

std::string lab_parameter_name(const JsonField& json, const Workload& workload) {
  std::string name = json.text(60);
  const auto is_letter = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, is_letter)) {
    json.refuse("must be a name that C allows");
  }
  if (std::ranges::count(workload.parameters, name, &Parameter::name) > 0)
    json.refuse("is repeated");
  return name;
}

std::pair<double, double> lab_range(const JsonField& json, NumberType type) {
  const bool floating = type.kind == NumberType::Kind::floating;
  if (!json) return {0, floating ? 1 : 100};
  if (json.count(2) != 2) json.refuse("must hold the least and the greatest value");
  const auto [least, most] = limits_of(type);
  const double low = json.item(0).number(least, most);
  const double high = json.item(1).number(low, most);
  if (!floating && std::ceil(low) > high) json.refuse("holds no whole number");
  return {floating ? low : std::ceil(low), floating ? high : std::floor(high)};
}

Parameter lab_parameter(const JsonField& json, const Workload& workload) {
  const std::string name = lab_parameter_name(json["name"], workload);
  const NumberType type = lab_type(json["type"]);
  if (json["value"] && json["length"]) json.refuse("has both a value and a length");
  const bool is_buffer = !json["value"] && (json["role"] || json["length"]);
  const JsonField amount = json[is_buffer ? "length" : "value"];

  Role role = Role::value;
  if (is_buffer) {
    const auto* found =
        std::ranges::find(role_ids.begin() + 1, role_ids.end(), plain_text(json["role"].text()));
    if (found == role_ids.end()) json["role"].refuse("must be in, out, inout or sum");
    role = static_cast<Role>(found - role_ids.begin());
  }
  Parameter parameter{name, type, role,
                      role == Role::sum && !amount ? Formula("1") : lab_formula(amount)};
  const double at_one = parameter.amount.at({1, {}});
  if ((is_buffer || type.kind != NumberType::Kind::floating) && at_one != std::floor(at_one)) {
    amount.refuse("must be a whole number");
  }
  if (!fits_at(parameter, 1)) {
    amount.refuse(is_buffer ? "must be from 1 to 10¹²" : "does not fit its type");
  }
  if (role == Role::in || role == Role::inout) parameter.range = lab_range(json["range"], type);
  return parameter;
}

/// The largest size at which every length and value still fits.
Index largest_lab_size(const Workload& workload) {
  Index low = 1;
  Index high = Index{1} << (workload.size.shape == Shape::square ? 26 : 46);
  while (low < high) {
    const Index middle = (low + high + 1) / 2;
    const auto fits = [&](const Parameter& parameter) { return fits_at(parameter, middle); };
    if (std::ranges::all_of(workload.parameters, fits)) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

Index lab_size(const JsonField& json, Index largest) {
  const std::string typed = json.as_typed();
  try {
    return parse_integer(typed, 1, largest);
  } catch (const InputError& error) {
    json.refuse_because(error.what());
  }
}

void read_lab_sizes(const JsonField& root, LabDescription& lab) {
  Workload& workload = lab.workload;
  const bool has_square = std::ranges::any_of(workload.parameters, [](const Parameter& parameter) {
    return parameter.is_buffer() && parameter.amount.names().size() > 1;
  });
  SizeSpec& size = workload.size;
  size.shape = has_square ? Shape::square : Shape::line;
  size.largest = largest_lab_size(workload);
  size.initial = lab_size(root["size"], size.largest);
  if (const JsonField smallest = root["smallest"]) lab.smallest = lab_size(smallest, size.initial);
  const Index step = has_square ? 2 : 10;
  for (const Index preset :
       {size.initial / step / step, size.initial / step, size.initial, size.initial * step}) {
    if (preset >= lab.smallest && preset <= size.largest) size.presets.push_back(preset);
  }
}

}  // namespace

LabDescription describe_lab(const Lab& lab) {
  const nlohmann::json tree = parse_json(lab.json);
  if (!tree.contains("speedlab_lab")) {
    throw InputError("It is not a Speedlab lab: it has no field speedlab_lab.");
  }
  const JsonField root(tree);
  require_format(root["speedlab_lab"], lab_format);

  LabDescription described;
  warn_of_lab_keys(root,
                   {"speedlab_lab", "title", "description", "size", "smallest", "tolerance",
                    "operations", "bytes", "parameters"},
                   described.warnings);
  Workload& workload = described.workload;
  workload.id = lab.id;
  workload.title = root["title"].text(80);
  if (plain_text(workload.title).empty()) root["title"].refuse("is missing");
  root["description"].read(workload.description);
  if (const JsonField tolerance = root["tolerance"]) described.tolerance = tolerance.number(0, 0.5);

  root["parameters"].each(most_lab_parameters, [&](const JsonField& json) {
    warn_of_lab_keys(json, {"name", "type", "value", "role", "length", "range"},
                     described.warnings);
    workload.parameters.push_back(lab_parameter(json, workload));
  });
  const auto output = std::ranges::find_if(workload.parameters, &Parameter::is_output);
  if (output == workload.parameters.end()) {
    root["parameters"].refuse("must hold one whose role is out, inout or sum");
  }
  workload.answer_title = (output->amount == Formula("1") ? "" : "Sum of ") + output->name;
  read_lab_sizes(root, described);

  workload.levels = {{textbook_level, "Reference", "the lab's own serial code"}};
  if (root["operations"] || root["bytes"]) {
    for (const char* key : {"operations", "bytes"}) {
      if (!root[key]) root[key].refuse("is missing: give both operations and bytes, or neither");
    }
    workload.levels.front().effort = {lab_formula(root["operations"]), lab_formula(root["bytes"])};
  }
  workload.variants = {{textbook_level, Backend::serial}};
  return described;
}

std::string lab_id(const std::string& folder_name) {
  std::string id = "lab-";
  for (const char letter : plain_text(folder_name.substr(0, 50))) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      id += letter;
    } else if (!id.ends_with('-')) {
      id += '-';
    }
  }
  return id.ends_with('-') ? id.substr(0, id.size() - 1) : id;
}

Lab load_lab(const std::filesystem::path& path) {
  const std::filesystem::path whole = std::filesystem::absolute(path);
  const std::filesystem::path folder =
      std::filesystem::is_regular_file(path) ? whole.parent_path() : whole;
  Lab lab{lab_id((folder / "").lexically_normal().parent_path().filename().string()), "", {}};
  const Workload workload = naming_file(folder / "lab.json", [&] {
    lab.json = read_source(folder / "lab.json");
    return describe_lab(lab).workload;
  });
  lab.reference = load_code_file(folder / "reference.cpp");
  if (lab.reference.headers.empty() && !names_function(lab.reference.source, "solve")) {
    throw InputError(fmt::format("The lab's reference.cpp has no solve. Write: {}",
                                 solve_declaration(workload, Backend::serial)));
  }
  lab.reference.backend = Backend::serial;  // It gets one thread, whatever it holds.
  return lab;
}

}  // namespace speedlab
