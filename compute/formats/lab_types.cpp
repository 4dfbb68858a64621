#include "compute/formats/lab_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

#include "compute/base/errors.hpp"
#include "compute/base/range.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/code_words.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

using TypeWords = std::span<const std::string_view>;

std::optional<NumberType> number_type_of(TypeWords words) {
  using Kind = NumberType::Kind;
  static const std::map<std::string, int> sizes{{"char", 1},    {"short", 2},   {"long", 8},
                                                {"int8_t", 1},  {"int16_t", 2}, {"int32_t", 4},
                                                {"int64_t", 8}, {"float", 4},   {"double", 8}};
  std::optional<NumberType> type;
  for (const std::string_view typed : words) {
    std::string word = plain_text(typed);
    if (word == "std" || word == "::" || word == "const") continue;
    if (!type) type = type_of<int>;
    if (word == "size_t") word = "uint64_t";
    if (word.starts_with("uint") || word == "unsigned") type->kind = Kind::unsigned_integer;
    if (word.starts_with("uint")) word.erase(0, 1);
    if (!sizes.contains(word) && word != "int" && !word.ends_with("signed")) return std::nullopt;
    if (sizes.contains(word)) type->bytes = sizes.at(word);
    if (word == "float" || word == "double") type->kind = Kind::floating;
  }
  const bool is_long_double =
      type && type->kind == Kind::floating && std::ranges::count(words, "long") > 0;
  return !type || is_long_double || name_of(*type).empty() ? std::nullopt : type;
}

/// The index after the bracket that closes the one at `open`.
std::size_t after_brackets(TypeWords words, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < words.size(); ++at) {
    if (words[at] == "{" || words[at] == "(" || words[at] == "[") ++depth;
    if (words[at] == "}" || words[at] == ")" || words[at] == "]") --depth;
    if (depth == 0) return at + 1;
  }
  return words.size();
}

/// Cuts at each `sign` outside brackets, and after a function's body.
std::vector<TypeWords> cut_at(TypeWords words, std::string_view sign) {
  std::vector<TypeWords> parts;
  std::size_t begin = 0;
  bool is_function = false;
  for (std::size_t at = 0; at < words.size();) {
    const bool ends_body = is_function && words[at] == "{";
    is_function = is_function || (words[at] == "(" && (at == 0 || words[at - 1] != "alignas"));
    const bool is_sign = words[at] == sign;
    at = is_sign || words[at].find_first_of("{([") != 0 ? at + 1 : after_brackets(words, at);
    if (!is_sign && !ends_body) continue;
    if (!is_function) parts.push_back(words.subspan(begin, at - 1 - begin));
    begin = at;
    is_function = false;
  }
  if (begin < words.size() && !is_function) parts.push_back(words.subspan(begin));
  std::erase_if(parts, [](TypeWords part) { return part.empty(); });
  return parts;
}

class HeaderTypes {
 public:
  explicit HeaderTypes(const std::string& header)
      : bare_(without_comments(header)),
        all_words_(words_of(bare_, Directives::kept)),
        words_(words_of(bare_, Directives::skipped)) {}

  struct Laid : LabType {
    int alignment = 1;
  };

  [[nodiscard]] Laid find(TypeWords typed, int depth = 0) const {
    if (const std::optional<NumberType> number = number_type_of(typed))
      return {{*number}, number->bytes};
    while (!typed.empty() && (typed.front() == "const" || typed.front() == "struct"))
      typed = typed.subspan(1);
    if (typed.size() == 1 && depth < 8) {
      for (const TypeWords statement : cut_at(words_, ";")) {
        std::optional<Laid> found = declared_in(statement, typed.front(), depth);
        if (!found) continue;
        found->name = typed.front();
        return *found;
      }
    }
    throw InputError(fmt::format(
        "{} must be float, double, an integer type such as int or long long, or a plain struct of "
        "those in lab.h, with no *.",
        in_quotes(fmt::format("{}", fmt::join(typed, " ")))));
  }

 private:
  [[nodiscard]] std::optional<Laid> declared_in(TypeWords statement, std::string_view name,
                                                int depth) const {
    const auto open =
        static_cast<std::size_t>(std::ranges::find(statement, "{") - statement.begin());
    const bool is_typedef = statement.front() == "typedef" && statement.back() == name;
    if (open == statement.size()) {
      if (statement.size() > 3 && statement[0] == "using" && statement[1] == name)
        return find(statement.subspan(3), depth + 1);
      if (!is_typedef || statement.size() < 3 || statement[statement.size() - 2] == name)
        return std::nullopt;
      return find(statement.subspan(1, statement.size() - 2), depth + 1);
    }
    const TypeWords head = statement.first(open);
    if (std::ranges::count(head, "struct") == 0 || (!is_typedef && head.back() != name))
      return std::nullopt;
    const std::size_t end = after_brackets(statement, open);
    Laid laid{{{NumberType::Kind::record, 0}}};
    if (const auto asked = std::ranges::find(head, "alignas"); head.end() - asked > 2)
      laid.alignment = count_in(asked[2]);
    for (const TypeWords member :
         cut_at(statement.subspan(open + 1, std::max(end, open + 2) - open - 2), ";"))
      add_members(member, laid, depth);
    if (laid.fields.empty()) throw InputError(fmt::format("The struct {} has no field.", name));
    laid.type.bytes = static_cast<int>(divide_up(laid.type.bytes, laid.alignment) * laid.alignment);
    return laid;
  }

  /// "float x, y[3] = {}".
  void add_members(TypeWords member, Laid& laid, int depth) const {
    if (member.front() == "static" || member.front() == "using") return;
    std::optional<Laid> type;
    for (TypeWords one : cut_at(member, ",")) {
      const auto is_initialiser = [](std::string_view word) { return word == "=" || word == "{"; };
      one = {one.begin(), std::ranges::find_if(one, is_initialiser)};
      std::vector<std::string> indices{""};
      while (one.size() > 3 && one.back() == "]") {
        indices = with_index_before(indices, count_in(one[one.size() - 2]));
        one = one.first(one.size() - 3);
      }
      if (one.empty() || (type && one.size() > 1))
        throw InputError(
            "A struct in lab.h may hold only numbers, and arrays and structs of them.");
      if (!type) type = find(one.first(one.size() - 1), depth + 1);
      for (const std::string& index : indices)
        add_field(std::string(one.back()) + index, *type, laid);
    }
  }

  static std::vector<std::string> with_index_before(const std::vector<std::string>& indices,
                                                    int count) {
    if (indices.size() * count > most_fields) refuse_size();
    std::vector<std::string> longer;
    for (int index = 0; index < count; ++index) {
      for (const std::string& rest : indices) longer.push_back(fmt::format("[{}]{}", index, rest));
    }
    return longer;
  }

  static void add_field(const std::string& name, const Laid& type, Laid& laid) {
    const auto offset =
        static_cast<int>(divide_up(laid.type.bytes, type.alignment) * type.alignment);
    if (type.fields.empty()) laid.fields.push_back({name, type.type, offset});
    for (const Field& inner : type.fields)
      laid.fields.push_back({name + "." + inner.name, inner.type, offset + inner.offset});
    if (laid.fields.size() > most_fields) refuse_size();
    laid.type.bytes = offset + type.type.bytes;
    laid.alignment = std::max(laid.alignment, type.alignment);
  }

  /// A number, or a name that `#define` or `=` gives one.
  [[nodiscard]] int count_in(std::string_view word) const {
    std::string_view digits = word;
    const auto named = std::ranges::find(all_words_, word);
    if (std::isdigit(static_cast<unsigned char>(word.front())) == 0 && all_words_.end() - named > 2)
      digits = named[1] == "=" ? named[2] : named[1];
    int count = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (count < 1) throw InputError(in_quotes(word) + " in lab.h must be a plain number.");
    if (count > static_cast<int>(most_fields)) refuse_size();
    return count;
  }

  [[noreturn]] static void refuse_size() {
    throw InputError(fmt::format("A struct may hold {} numbers at most.", most_fields));
  }

  static constexpr std::size_t most_fields = 1024;

  std::string bare_;
  std::vector<std::string_view> all_words_;
  std::vector<std::string_view> words_;
};

}  // namespace

LabType lab_type(std::string_view typed, const std::string& header) {
  const HeaderTypes::Laid laid = HeaderTypes(header).find(words_of(typed, Directives::kept));
  // For an overload or a header's declaration, size_t and long are not long long.
  std::string name = laid.name;
  const std::vector<std::string_view> words = words_of(typed, Directives::kept);
  if (name.empty() && words.back().ends_with("_t")) name = plain_text(words.back());
  if (name.empty() && std::ranges::count(words, "long") == 1)
    name = laid.type.kind == NumberType::Kind::signed_integer ? "long" : "unsigned long";
  return {laid.type, name, laid.fields};
}

}  // namespace speedlab
