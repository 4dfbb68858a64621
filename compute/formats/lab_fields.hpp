// The parts of lab.json, for lab_json.cpp. They are read in this order.
#pragma once

#include "compute/formats/json_field.hpp"
#include "compute/formats/lab_json.hpp"

namespace speedlab {

/// `order` has the keys of `sizes` as they were written.
void read_lab_quantities(const JsonField& root, const std::vector<std::string>& order,
                         LabDescription& lab);
void read_lab_parameters(const JsonField& root, LabDescription& lab);
/// Works out the first size's shape, limits and presets.
void settle_lab_size(const JsonField& root, LabDescription& lab);
void read_lab_cases(const JsonField& root, LabDescription& lab);

/// It may name the workload's size and options.
Formula lab_formula(const JsonField& json, const Workload& workload);
/// `json` is the field to blame.
void require_c_name(const std::string& name, const JsonField& json);
void warn_of_lab_keys(const JsonField& json, const std::vector<std::string>& known,
                      LabDescription& lab);

/// Puts the field's path before a parser's error.
template <class Parse>
auto parse_lab_field(const JsonField& json, const Parse& parse) {
  const std::string typed = json.as_typed();
  try {
    return parse(typed);
  } catch (const InputError& error) {
    json.refuse_because(error.what());
  }
}

}  // namespace speedlab
