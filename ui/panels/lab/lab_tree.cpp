#include "ui/panels/lab/lab_tree.hpp"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

#include "compute/formats/field_error.hpp"
#include "compute/formats/json_field.hpp"
#include "compute/formats/lab_json.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

bool is_list_of_objects(const LabTree& value) {
  return value.is_array() &&
         std::ranges::all_of(value, [](const LabTree& item) { return item.is_object(); });
}

void require_shape_of_form(const LabTree& tree) {
  for (const char* key : {"sizes", "settings"}) {
    const LabTree& group = member_of(tree, key);
    if (!group.is_null() && !group.is_object()) throw FieldError(key, "must be an object");
  }
  for (const char* key : {"parameters", "cases"}) {
    const LabTree& list = member_of(tree, key);
    if (!list.is_null() && !is_list_of_objects(list))
      throw FieldError(key, "must be a list of objects");
  }
}

void rename_key(LabTree& object, const std::string& from, const std::string& to) {
  if (!object.is_object() || !object.contains(from)) return;
  LabTree renamed = LabTree::object();
  for (const auto& member : object.items()) {
    if (member.key() != to) renamed[member.key() == from ? to : member.key()] = member.value();
  }
  object = renamed;
}

std::string json_on_one_line(const LabTree& value) {
  if (value.is_number_float())
    return QString::number(value.get<double>(), 'g', QLocale::FloatingPointShortest).toStdString();
  if (value.is_primitive()) return value.dump(-1, ' ', false, LabTree::error_handler_t::replace);
  std::string inside;
  for (const auto& entry : value.items()) {
    if (value.is_object() && entry.value().is_null()) continue;
    if (!inside.empty()) inside += ", ";
    if (value.is_object()) inside += json_on_one_line(entry.key()) + ": ";
    inside += json_on_one_line(entry.value());
  }
  return value.is_object() ? "{" + inside + "}" : "[" + inside + "]";
}

std::string json_with_a_line_each(const LabTree& list) {
  std::string lines;
  for (const LabTree& item : list)
    lines += (lines.empty() ? "[\n    " : ",\n    ") + json_on_one_line(item);
  return lines + "\n  ]";
}

void rename_in_formula(LabTree& owner, const char* key, const std::string& from,
                       const std::string& to) {
  if (!member_of(owner, key).is_string()) return;
  // A name before a bracket is a function, such as min.
  const QRegularExpression word("\\b" + QRegularExpression::escape(qt(from)) + R"(\b(?!\s*\())");
  owner[key] = typed_of_json(owner[key]).replace(word, qt(to)).toStdString();
}

}  // namespace

LabTree lab_tree_of(const std::string& json) {
  const nlohmann::json checked = parse_json(json);
  const JsonField root(checked);
  if (!checked.contains("speedlab_lab"))
    throw InputError("It is not a Speedlab lab: it has no field speedlab_lab.");
  require_format(root["speedlab_lab"], lab_format);
  LabTree tree = LabTree::parse(json, nullptr, true, true);
  require_shape_of_form(tree);

  tree["speedlab_lab"] = lab_format;
  if (member_of(tree, "sizes").empty() && !member_of(tree, "size").is_null()) {
    tree["size"] = LabTree::object({{"n", tree["size"]}});
    rename_key(tree, "size", "sizes");
  }
  // A lone number belongs to whichever size is the first, and the form can change their order.
  const LabTree smallest = member_of(tree, "smallest");
  if (!smallest.is_null() && !smallest.is_object() && !member_of(tree, "sizes").empty())
    tree["smallest"] = LabTree::object({{key_at(tree["sizes"], 0), smallest}});
  return tree;
}

std::string lab_text_of(const LabTree& tree) {
  std::string lines;
  for (const auto& member : tree.items()) {
    const LabTree& value = member.value();
    if (value.is_null()) continue;
    lines += (lines.empty() ? "{\n  " : ",\n  ") + json_on_one_line(member.key()) + ": " +
             (is_list_of_objects(value) && !value.empty() ? json_with_a_line_each(value)
                                                          : json_on_one_line(value));
  }
  return lines + "\n}\n";
}

const LabTree& member_of(const LabTree& object, const std::string& key) {
  static const LabTree absent;
  return object.contains(key) ? object.at(key) : absent;
}

LabTree json_of_typed(const QString& typed) {
  const QString text = typed.trimmed();
  if (text.isEmpty()) return nullptr;
  bool is_number = false;
  if (const qint64 whole = text.toLongLong(&is_number); is_number) return whole;
  const double number = text.toDouble(&is_number);
  if (!is_number || !std::isfinite(number)) return text.toStdString();
  if (number == std::floor(number) && std::abs(number) < 1e15) return std::llround(number);
  return number;
}

QString typed_of_json(const LabTree& value) {
  if (value.is_null()) return {};
  if (value.is_string()) return qt(value.get<std::string>());
  if (!value.is_array()) return qt(json_on_one_line(value));
  QStringList items;
  for (const LabTree& item : value) items << typed_of_json(item);
  return items.join(", ");
}

std::string key_at(const LabTree& group, int index) {
  return std::next(group.begin(), index).key();
}

void swap_entries(LabTree& group, int first, int second) {
  if (group.is_array()) {
    group.at(first).swap(group.at(second));
    return;
  }
  std::vector<std::string> keys;
  for (const auto& member : group.items()) keys.push_back(member.key());
  std::swap(keys.at(first), keys.at(second));
  LabTree swapped = LabTree::object();
  for (const std::string& key : keys) swapped[key] = group[key];
  group = swapped;
}

void rename_quantity(LabTree& tree, const std::string& from, const std::string& to) {
  if (to == from) return;
  if (!QRegularExpression("^[A-Za-z_][A-Za-z0-9_]{0,59}$").match(qt(to)).hasMatch())
    throw InputError("“" + to + "” is not a name that C allows.");
  if (member_of(tree, "sizes").contains(to) || member_of(tree, "settings").contains(to))
    throw InputError("There is already a size or a setting “" + to + "”.");
  for (const char* group : {"sizes", "settings", "smallest"}) {
    if (tree.contains(group)) rename_key(tree[group], from, to);
  }
  for (const char* count : {"operations", "bytes"}) rename_in_formula(tree, count, from, to);
  for (LabTree& parameter : tree["parameters"]) {
    for (const char* amount : {"length", "value"}) rename_in_formula(parameter, amount, from, to);
  }
  for (LabTree& one : tree["cases"]) {
    if (one.contains("set")) rename_key(one["set"], from, to);
  }
}

}  // namespace speedlab
