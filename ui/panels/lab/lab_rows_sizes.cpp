// The tables of sizes and settings, whose rows are the members of an object.
#include "ui/common/qt_text.hpp"
#include "ui/panels/lab/lab_rows.hpp"

namespace speedlab {
namespace {

LabColumn quantity_name_column(LabTree& tree, const std::string& group) {
  return {"Name",
          "A new name also takes the old one's place in the lengths, values and cases",
          0,
          LabColumn::Kind::name,
          [](int /*row*/) { return std::vector<std::string>(); },
          [&tree, group](int row) { return qt(key_at(tree[group], row)); },
          [&tree, group](int row, const QString& typed) {
            rename_quantity(tree, key_at(tree[group], row), typed.trimmed().toStdString());
          }};
}

LabColumn quantity_default_column(LabTree& tree, const std::string& group) {
  return {"Default",
          "Its value in a run, and in each case that does not set it",
          0,
          LabColumn::Kind::text,
          [&tree, group](int row) { return std::vector{group + "." + key_at(tree[group], row)}; },
          [&tree, group](int row) { return typed_of_json(tree[group][key_at(tree[group], row)]); },
          [&tree, group](int row, const QString& typed) {
            const LabTree value = json_of_typed(typed);
            // A null would take the whole row out of the file.
            tree[group][key_at(tree[group], row)] = value.is_null() ? LabTree("") : value;
          }};
}

LabColumn smallest_column(LabTree& tree) {
  const auto size = [&tree](int row) { return key_at(tree["sizes"], row); };
  return {"Smallest",
          "The least value that the problem allows. Code is never checked below it.",
          0,
          LabColumn::Kind::text,
          [size](int row) { return std::vector{"smallest." + size(row)}; },
          [&tree, size](int row) {
            return typed_of_json(member_of(member_of(tree, "smallest"), size(row)));
          },
          [&tree, size](int row, const QString& typed) {
            const std::string name = size(row);
            if (!tree["smallest"].is_object()) tree["smallest"] = LabTree::object();
            tree["smallest"][name] = json_of_typed(typed);
          },
          "1"};
}

int add_quantity(LabTree& tree, const std::string& group, const std::string& stem, int value) {
  const auto is_taken = [&](const std::string& name) {
    return member_of(tree, "sizes").contains(name) || member_of(tree, "settings").contains(name);
  };
  std::size_t number = member_of(tree, group).size() + 1;
  while (is_taken(stem + std::to_string(number))) ++number;
  tree[group][stem + std::to_string(number)] = value;
  return static_cast<int>(tree[group].size()) - 1;
}

}  // namespace

LabRows size_rows(LabTree& tree) {
  return {"sizes",
          "Sizes",
          "size",
          "Code is also checked at awkward values of each.",
          {quantity_name_column(tree, "sizes"), quantity_default_column(tree, "sizes"),
           smallest_column(tree)},
          [&tree] { return add_quantity(tree, "sizes", "size", 100); }};
}

LabRows setting_rows(LabTree& tree) {
  return {"settings",
          "Settings",
          "setting",
          "Numbers that only a case changes.",
          {quantity_name_column(tree, "settings"), quantity_default_column(tree, "settings")},
          [&tree] { return add_quantity(tree, "settings", "setting", 1); }};
}

}  // namespace speedlab
