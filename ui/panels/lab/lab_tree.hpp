// lab.json as the form edits it: in its written order, with its mistakes and its unknown keys.
#pragma once

#include <QString>
#include <nlohmann/json.hpp>

#include <functional>
#include <string>

namespace speedlab {

using LabTree = nlohmann::ordered_json;

/// What the parts of the form share. Each calls `edited` once it has changed the tree.
struct LabDraft {
  LabTree tree = LabTree::object();
  std::function<void()> edited;
  bool is_locked = false;  ///< It can be read, but not changed.
};

/// In the newest format. Throws InputError for text that the form cannot hold.
LabTree lab_tree_of(const std::string& json);

/// With a line for each field, parameter and case. A member that is null is left out, so a field
/// that is emptied and typed again keeps its place.
std::string lab_text_of(const LabTree& tree);

/// Null if it is absent.
const LabTree& member_of(const LabTree& object, const std::string& key);

/// A number if it is one, null if it is empty, and else a string.
LabTree json_of_typed(const QString& typed);
/// As one would type it. A list has commas between its items.
QString typed_of_json(const LabTree& value);

/// The name of a size or a setting; `group` is the object that holds them.
std::string key_at(const LabTree& group, int index);
/// Exchanges two items of a list, or two members of an object.
void swap_entries(LabTree& group, int first, int second);

/// Renames a size or a setting wherever it is used. Throws InputError for a name that is taken or
/// that C does not allow.
void rename_quantity(LabTree& tree, const std::string& from, const std::string& to);

}  // namespace speedlab
