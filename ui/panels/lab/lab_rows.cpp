#include "ui/panels/lab/lab_rows.hpp"

#include <QRegularExpression>

#include <algorithm>
#include <array>

#include "compute/model/parameter.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

using ColumnKind = LabColumn::Kind;

/// The role of a parameter that is no array. lab.json has no word for it.
constexpr const char* number_role = "number";
/// A case may have these beside its `set`, as well as inside it.
constexpr std::array launch_keys{"threads", "block", "ranks"};

/// A column of a list, whose cell is about these fields of the row's object.
struct ItemCell {
  std::vector<std::string> keys;
  std::function<QString(const LabTree& item)> get;
  std::function<void(LabTree& item, const QString& typed)> set;
};

LabColumn item_column(LabTree& tree, const std::string& list, const ItemCell& cell,
                      const QString& title, int letters, const QString& help,
                      ColumnKind kind = ColumnKind::text) {
  const auto paths = [list, keys = cell.keys](int row) {
    std::vector<std::string> all = keys;
    for (std::string& path : all) path.insert(0, list + "[" + std::to_string(row) + "].");
    return all;
  };
  return {
      title,
      help,
      letters,
      kind,
      paths,
      [&tree, list, cell](int row) { return cell.get(tree[list].at(row)); },
      [&tree, list, cell](int row, const QString& typed) { cell.set(tree[list].at(row), typed); }};
}

ItemCell number_cell(const std::string& key) {
  return {{key},
          [key](const LabTree& item) { return typed_of_json(member_of(item, key)); },
          [key](LabTree& item, const QString& typed) { item[key] = json_of_typed(typed); }};
}

ItemCell string_cell(const std::string& key) {
  ItemCell cell = number_cell(key);
  cell.set = [key](LabTree& item, const QString& typed) {
    item[key] = typed.trimmed().isEmpty() ? LabTree() : LabTree(typed.trimmed().toStdString());
  };
  return cell;
}

ItemCell tick_cell(const std::string& key) {
  return {{key},
          [key](const LabTree& item) { return QString(member_of(item, key) == true ? "yes" : ""); },
          [key](LabTree& item, const QString& typed) {
            item[key] = typed.isEmpty() ? LabTree() : LabTree(true);
          }};
}

/// As describe_lab() tells them apart.
bool is_number_parameter(const LabTree& item) {
  return !member_of(item, "value").is_null() ||
         (member_of(item, "role").is_null() && member_of(item, "length").is_null());
}

const char* amount_key(const LabTree& item) {
  return is_number_parameter(item) ? "value" : "length";
}

QString role_text(const LabTree& item) {
  return is_number_parameter(item) ? number_role : typed_of_json(member_of(item, "role"));
}

bool has_random_items(const LabTree& item) {
  return role_text(item) == "in" || role_text(item) == "inout";
}

void set_role(LabTree& item, const QString& role) {
  const LabTree amount = std::exchange(item[amount_key(item)], nullptr);
  item["role"] = role == number_role ? LabTree() : LabTree(role.toStdString());
  item.erase("length");
  item[role == number_role ? "value" : "length"] = amount;
}

ItemCell amount_cell() {
  return {
      {"value", "length"},
      [](const LabTree& item) { return typed_of_json(member_of(item, amount_key(item))); },
      [](LabTree& item, const QString& typed) { item[amount_key(item)] = json_of_typed(typed); }};
}

ItemCell range_cell() {
  return {{"range"},
          [](const LabTree& item) {
            return typed_of_json(member_of(item, "range")).replace(", ", " to ");
          },
          [](LabTree& item, const QString& typed) {
            LabTree range;
            for (const QString& end :
                 typed.split(QRegularExpression(R"(to|\.\.|[,\s])"), Qt::SkipEmptyParts))
              range.push_back(json_of_typed(end));
            item["range"] = range;
          }};
}

QString sets_text(const LabTree& item) {
  QStringList parts;
  for (const auto& member : member_of(item, "set").items())
    parts << qt(member.key()) + " = " + typed_of_json(member.value());
  for (const char* key : launch_keys) {
    if (!member_of(item, key).is_null()) parts << qt(key) + " = " + typed_of_json(item.at(key));
  }
  return parts.join(", ");
}

void set_sets(LabTree& item, const QString& typed) {
  // A comma before a digit groups a number's digits, as in 2,000.
  const QRegularExpression between(R"([,;]\s*(?=[A-Za-z_]|$)|\s+(?=\w+\s*=))");
  LabTree set;
  for (const QString& part : typed.trimmed().split(between, Qt::SkipEmptyParts)) {
    const QString name = part.section('=', 0, 0).trimmed();
    const LabTree value = json_of_typed(part.section('=', 1));
    set[(name.isEmpty() ? part : name).toStdString()] = value.is_null() ? LabTree("") : value;
  }
  for (const char* key : launch_keys) item.erase(key);
  item["set"] = set;
}

QString speed_text(const LabTree& item) {
  QStringList steps;
  for (const LabTree& step : member_of(item, "speed")) {
    steps << typed_of_json(member_of(step, "speedup")) +
                 "x: " + typed_of_json(member_of(step, "points"));
  }
  return steps.join(", ");
}

void set_speed(LabTree& item, const QString& typed) {
  const LabTree before = member_of(item, "speed");
  LabTree steps;
  for (const QString& part : typed.split(QRegularExpression("[,;]"))) {
    const QStringList numbers = part.split(QRegularExpression(R"([x×:=\s])"), Qt::SkipEmptyParts);
    if (numbers.isEmpty()) continue;
    const bool had_step =
        before.is_array() && steps.size() < before.size() && before.at(steps.size()).is_object();
    LabTree step = had_step ? before.at(steps.size()) : LabTree::object();
    step["speedup"] = json_of_typed(numbers.front());
    step["points"] = json_of_typed(numbers.mid(1).join(' '));
    steps.push_back(step);
  }
  item["speed"] = steps;
}

/// The stem and the first number from `number` on that no item of the list is called.
std::string free_item_name(const LabTree& list, const std::string& stem, std::size_t number) {
  const auto is_taken = [&](const LabTree& item) {
    return member_of(item, "name") == stem + std::to_string(number);
  };
  while (std::ranges::any_of(list, is_taken)) ++number;
  return stem + std::to_string(number);
}

}  // namespace

LabRows parameter_rows(LabTree& tree) {
  const std::string list = "parameters";
  LabColumn type = item_column(tree, list, string_cell("type"), "Type", 19,
                               "Of a number, or of an array's element. It may be a type of lab.h.",
                               ColumnKind::offered);
  for (const auto& [known, name] : type_names) type.choices << qt(name);
  LabColumn role = item_column(tree, list, {{"role"}, role_text, set_role}, "Role", 11,
                               "A number, or an array: in is read, out is written, inout is both, "
                               "and sum is an output that starts at zero",
                               ColumnKind::choice);
  role.choices = {number_role, "in", "out", "inout", "sum"};
  LabColumn range = item_column(tree, list, range_cell(), "Random range", 15,
                                "The least and the greatest value of an input, as in -1 to 1. The "
                                "usual one is 0 to 1, or 0 to 100 for integers.");
  range.placeholder = "usual";
  range.applies = [&tree, list](int row) { return has_random_items(tree[list].at(row)); };

  const auto add = [&tree, list] {
    const LabTree& sizes = member_of(tree, "sizes");
    const std::string length = sizes.empty() ? "1" : key_at(sizes, 0);
    LabTree& all = tree[list];
    all.push_back({{"name", free_item_name(all, "input", 1)},
                   {"type", "float"},
                   {"role", "in"},
                   {"length", length}});
    int row = static_cast<int>(all.size()) - 1;
    for (; row > 0 && member_of(all.at(row - 1), "private") == true; --row)
      swap_entries(all, row - 1, row);
    return row;
  };
  return {list,
          "Parameters",
          "parameter",
          "A length or a value is arithmetic in the sizes and settings, such as (n+2)*(n+2).",
          {item_column(tree, list, string_cell("name"), "Name", 0, "Its name in C"), type, role,
           item_column(tree, list, amount_cell(), "Length or value", 0,
                       "An array's length, or a number's value"),
           range,
           item_column(tree, list, tick_cell("private"), "Private", 9,
                       "Only fill and judge get it. Such parameters come last.", ColumnKind::tick)},
          add};
}

LabRows case_rows(LabTree& tree) {
  const std::string list = "cases";
  LabColumn sets =
      item_column(tree, list, {{"set", "threads", "block", "ranks"}, sets_text, set_sets},
                  "What it sets", 0, "Sizes, settings, threads or block, as in n = 7, threads = 3");
  sets.placeholder = "the defaults";
  LabColumn points = item_column(tree, list, number_cell("points"), "Points", 8,
                                 "Earned if the answer is right, whatever became of other cases");
  points.placeholder = "1";

  const auto add = [&tree, list] {
    LabTree& all = tree[list];
    all.push_back(
        {{"name", free_item_name(all, "case ", all.size() + 1)}, {"set", nullptr}, {"points", 1}});
    return static_cast<int>(all.size()) - 1;
  };
  return {
      list,
      "Cases",
      "case",
      "A case sets sizes, settings, threads or block, as in “n = 7, threads = 3”. The steps "
      "“2x: 1, 8x: 3” add 1 point for twice the reference's speed, or 3 for eight times.",
      {item_column(tree, list, string_cell("name"), "Name", 24, "What the student sees"), sets,
       points,
       item_column(tree, list, tick_cell("hidden"), "Hidden", 9,
                   "It runs only in a marking, and students see neither its name nor its input",
                   ColumnKind::tick),
       item_column(tree, list, tick_cell("needs_pass"), "Must pass", 11,
                   "Its points are only for a file that is right in all else too, with no race and "
                   "no stray index",
                   ColumnKind::tick),
       item_column(tree, list, {{"speed"}, speed_text, set_speed}, "Speed steps", 20,
                   "Speed-ups over the reference with their points, as in 2x: 1, 8x: 3")},
      add};
}

}  // namespace speedlab
