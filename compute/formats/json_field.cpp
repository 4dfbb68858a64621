#include "compute/formats/json_field.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/field_error.hpp"

namespace speedlab {

JsonField JsonField::operator[](std::string_view key) const& {
  if (!*this) return {nullptr, this, key, 0};
  if (!value_->is_object()) refuse("must be an object");
  const auto found = value_->find(key);
  return {found == value_->end() ? nullptr : &*found, this, key, 0};
}

std::size_t JsonField::count(std::size_t most) const {
  if (!*this) return 0;
  if (!value_->is_array()) refuse("must be a list");
  if (value_->size() > most) {
    refuse(fmt::format("has over {} entries", group_digits(static_cast<Index>(most))));
  }
  return value_->size();
}

JsonField JsonField::item(std::size_t index) const& {
  const bool exists = *this && value_->is_array() && index < value_->size();
  return {exists ? &(*value_)[index] : nullptr, this, {}, index};
}

double JsonField::number(double least, double most) const {
  const double value = present().is_number() ? value_->get<double>() : std::nan("");
  if (value >= least && value <= most) return value;
  refuse(fmt::format("must be a number from {:g} to {:g}", least, most));
}

std::int64_t JsonField::whole_number(std::int64_t least, std::int64_t most) const {
  // As a double, since some tools write 1e7 or 8.0. That is exact up to 2⁵³, beyond every bound.
  const double value = present().is_number() ? value_->get<double>() : std::nan("");
  if (value >= static_cast<double>(least) && value <= static_cast<double>(most) &&
      value == std::floor(value)) {
    return static_cast<std::int64_t>(value);
  }
  refuse(
      fmt::format("must be a whole number from {} to {}", group_digits(least), group_digits(most)));
}

bool JsonField::flag() const {
  if (!present().is_boolean()) refuse("must be true or false");
  return value_->get<bool>();
}

std::string JsonField::text(int longest) const {
  if (!present().is_string()) refuse("must be a string");
  // fmt counts the precision in code points, so it never cuts one in two.
  return one_line(fmt::format("{:.{}}", value_->get_ref<const std::string&>(), longest));
}

std::string JsonField::paragraphs(int longest) const {
  if (!present().is_string()) refuse("must be a string");
  std::istringstream lines(fmt::format("{:.{}}", value_->get_ref<const std::string&>(), longest));
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    kept += one_line(line) + (lines.eof() ? "" : "\n");
  }
  return kept;
}

std::string JsonField::verbatim(std::size_t most_bytes) const {
  if (!present().is_string()) refuse("must be a string");
  if (value_->get_ref<const std::string&>().size() > most_bytes) refuse("is too long");
  return value_->get<std::string>();
}

void JsonField::refuse(std::string_view fault) const {
  throw FieldError(path(), std::string(fault));
}

void JsonField::refuse_because(std::string_view cause) const {
  if (cause.ends_with('.')) cause.remove_suffix(1);
  refuse(fmt::format("is not valid. {}", cause));
}

std::string JsonField::as_typed() const {
  constexpr int longest_list = 200'000;
  const auto single = [](const JsonField& field) {
    if (field.present().is_number_float()) return fmt::format("{}", field.value_->get<double>());
    if (field.value_->is_number()) return field.value_->dump();
    if (!field.value_->is_string()) field.refuse("must be a number or a string");
    return field.text(longest_list);
  };
  if (!present().is_array()) return single(*this);
  std::string typed;
  each(longest_list,
       [&](const JsonField& entry) { typed += (typed.empty() ? "" : ", ") + single(entry); });
  return typed;
}

std::vector<std::string> JsonField::keys() const {
  std::vector<std::string> found;
  if (!*this) return found;
  if (!value_->is_object()) refuse("must be an object");
  for (const auto& member : value_->items()) found.push_back(member.key());
  return found;
}

void require_format(const JsonField& version, int newest) {
  const double format = version.number(1, 1e18);
  if (format <= newest) return;
  throw InputError(
      fmt::format("It has the newer format {}, and this Speedlab reads format {}. Update Speedlab.",
                  format, newest));
}

const nlohmann::json& JsonField::present() const {
  if (!*this) refuse("is missing");
  return *value_;
}

std::string JsonField::path() const {
  if (parent_ == nullptr) return "";
  const std::string above = parent_->path();
  if (key_.empty()) return fmt::format("{}[{}]", above, index_);
  return fmt::format("{}{}{}", above, above.empty() ? "" : ".", key_);
}

}  // namespace speedlab
