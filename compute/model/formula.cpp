#include "compute/model/formula.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "compute/base/errors.hpp"

namespace speedlab {
namespace {

Index quantity_named(const std::string& name, const Input& input) {
  return name == "n" ? input.size : std::stoll(input.options.at(name));
}

[[noreturn]] void refuse_formula() {
  throw InputError("Write a number, or a product with the size n such as 3*n*n.");
}

bool is_name_letter(unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; }

/// Takes a number off the front of `text`, if one is there.
template <class Number>
bool take_number(std::string_view& text, Number& number) {
  if (text.empty() || std::isdigit(static_cast<unsigned char>(text.front())) == 0) return false;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) refuse_formula();
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return true;
}

bool take_sign(std::string_view& text, char sign) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  if (!text.starts_with(sign)) return false;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', 1)));
  return true;
}

}  // namespace

Formula::Formula(std::string_view text) {
  constexpr std::size_t most_names = 8;
  constexpr double largest_factor = 1e15;
  if (take_sign(text, '-')) factor_ = -1;
  do {
    if (double number = 0; take_number(text, number)) {
      factor_ *= number;
      continue;
    }
    const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_name_letter));
    if (name.empty()) refuse_formula();
    names_.emplace_back(name);
    text.remove_prefix(name.size());
  } while (take_sign(text, '*'));

  is_over_size_ = take_sign(text, '/');
  if (is_over_size_ && !take_sign(text, 'n')) refuse_formula();
  if (take_sign(text, '+') && !take_number(text, offset_)) refuse_formula();
  const bool in_range = names_.size() <= most_names && std::abs(factor_) <= largest_factor;
  if (!in_range || text.find_first_not_of(' ') != std::string_view::npos) refuse_formula();
}

double Formula::at(const Input& input) const {
  double product = factor_;
  for (const std::string& name : names_) {
    product *= static_cast<double>(quantity_named(name, input));
  }
  if (is_over_size_) product /= static_cast<double>(input.size);
  return product + static_cast<double>(offset_);
}

Index Formula::whole_at(const Input& input) const {
  auto product = static_cast<Index>(factor_);
  for (const std::string& name : names_) product *= quantity_named(name, input);
  return product + offset_;
}

std::string Formula::text(std::string_view size, std::string_view before_option) const {
  std::vector<std::string> factors;
  if (is_over_size_) {
    factors.push_back(fmt::format("{:#}", std::abs(factor_)));  // With a point, as C++ needs.
  } else if (std::abs(factor_) != 1 || names_.empty()) {
    factors.push_back(fmt::format("{}", std::abs(factor_)));
  }
  for (const std::string& name : names_) {
    factors.push_back(name == "n" ? std::string(size) : std::string(before_option) + name);
  }
  return fmt::format("{}{}{}{}", factor_ < 0 ? "-" : "", fmt::join(factors, "*"),
                     is_over_size_ ? fmt::format("/{}", size) : "",
                     offset_ == 0 ? "" : fmt::format("+{}", offset_));
}

}  // namespace speedlab
