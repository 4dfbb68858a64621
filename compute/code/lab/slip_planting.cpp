#include <fmt/format.h>

#include <algorithm>

#include <set>
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/lab/slips.hpp"

namespace speedlab {
namespace {

class SlipPlanter {
 public:
  SlipPlanter(const CodeFile& file, const Workload& workload)
      : file_(file), workload_(workload), tokens_(file.source) {}

  /// The last, and for a thorough try the first and the middle one too.
  void plant_bounds(bool is_thorough) {
    std::vector<std::ptrdiff_t> bounds;
    for (const auto& [begin, end] : bodies_in_use()) {
      for (std::ptrdiff_t at = begin; at < end; ++at) {
        if (const std::ptrdiff_t bound = bound_after(at); bound > 0) bounds.push_back(bound);
      }
    }
    if (bounds.empty()) return;
    std::set chosen{bounds.back()};
    if (is_thorough) chosen.insert({bounds.front(), bounds[bounds.size() / 2]});
    for (const std::ptrdiff_t at : chosen) {
      const bool includes_end = tokens_.spell(at, "<=");
      add(Slip::Kind::bound, at,
          fmt::format("The bound on {} ends one too early.", tokens_[at - 1].text))
          .replace(tokens_[at].begin, includes_end ? 2 : 1, includes_end ? "<" : "< -1 +");
    }
  }

  void plant_in_parameters() {
    const std::ptrdiff_t body = body_of(workload_.code_rules.entry()).first;
    if (body < 0) return;
    const std::vector<std::ptrdiff_t> items = tokens_.items_of(tokens_.partner_of(body - 1));
    std::vector<std::pair<const Parameter*, std::ptrdiff_t>> numbers;
    for (std::size_t index = 0; index < workload_.parameters.size() && index + 1 < items.size();
         ++index) {
      const Parameter& parameter = workload_.parameters[index];
      const std::ptrdiff_t name = items[index + 1] - 2;
      if (!parameter.is_buffer() && !parameter.is_private && !parameter.amount.names().empty() &&
          is_used_after(name)) {
        numbers.emplace_back(&parameter, name);
      }
    }
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      const auto [parameter, name] = numbers[index];
      plant_ignored(*parameter, name, body);
      const auto is_real = [](const Parameter* one) {
        return one->type.kind == NumberType::Kind::floating;
      };
      if (index > 0 && is_real(numbers[index - 1].first) == is_real(parameter))
        plant_swap(numbers[index - 1].second, name);
    }
  }

  std::vector<Slip> take() { return std::move(slips_); }

 private:
  /// Gives the text to plant it in.
  std::string& add(Slip::Kind kind, std::ptrdiff_t at, std::string what) {
    Slip& slip = slips_.emplace_back(Slip{kind, file_, tokens_[at].line, std::move(what)});
    return slip.file.source;
  }

  /// The braces of a function's definition, or −1 twice.
  [[nodiscard]] std::pair<std::ptrdiff_t, std::ptrdiff_t> body_of(const std::string& name) const {
    for (std::ptrdiff_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].text != name || !tokens_.spell(at + 1, "(")) continue;
      const std::ptrdiff_t open = tokens_.partner_of(at + 1) + 1;
      if (open == 0 || !tokens_.spell(open, "{") || tokens_[at].directive != 0) continue;
      std::ptrdiff_t close = open;
      for (int depth = 1; depth > 0 && ++close < tokens_.size();)
        depth += static_cast<int>(tokens_.spell(close, "{")) -
                 static_cast<int>(tokens_.spell(close, "}"));
      return {open, close};
    }
    return {-1, -1};
  }

  /// Of the lab's function and of all that it names, and so on. A `main` or a `fill` is none of
  /// them.
  [[nodiscard]] std::set<std::pair<std::ptrdiff_t, std::ptrdiff_t>> bodies_in_use() const {
    const std::string& function = workload_.code_rules.function;
    std::vector<std::string> waiting{function.substr(function.find_last_of(':') + 1),
                                     workload_.code_rules.entry()};
    std::set<std::string> seen{"if", "for", "while", "switch", "catch", "constexpr", "fill"};
    std::set<std::pair<std::ptrdiff_t, std::ptrdiff_t>> bodies;
    while (!waiting.empty()) {
      const std::string name = waiting.back();
      waiting.pop_back();
      if (!seen.insert(name).second) continue;
      const auto body = body_of(name);
      if (body.first >= 0) bodies.insert(body);
      for (std::ptrdiff_t at = body.first; at < body.second; ++at) {
        if (tokens_[at].is_word()) waiting.push_back(tokens_[at].text);
      }
    }
    return bodies;
  }

  /// The < in "for (…; i < n" or, in a kernel's file, in "if (i < n". Otherwise −1.
  [[nodiscard]] std::ptrdiff_t bound_after(std::ptrdiff_t at) const {
    const bool is_guard = tokens_[at].text == "if" && on_device(file_.backend);
    if ((tokens_[at].text != "for" && !is_guard) || !tokens_.spell(at + 1, "(")) return -1;
    std::ptrdiff_t before = at + 1;
    const std::ptrdiff_t end = tokens_.partner_of(before);
    while (!is_guard && before < end && !tokens_.spell(before, ";")) ++before;
    const bool compares = before + 3 < end && tokens_.spell(before + 2, "<");
    return compares && !tokens_.spell(before + 2, "<<") ? before + 2 : -1;
  }

  [[nodiscard]] bool is_used_after(std::ptrdiff_t name) const {
    if (!tokens_[name - 1].text.empty() && tokens_[name - 1].text.find_first_of(",(") == 0)
      return false;
    for (std::ptrdiff_t at = name + 1; at < tokens_.size(); ++at) {
      if (tokens_[at].text == tokens_[name].text) return true;
    }
    return false;
  }

  void plant_swap(std::ptrdiff_t first, std::ptrdiff_t second) {
    const Token& one = tokens_[first];
    const Token& other = tokens_[second];
    add(Slip::Kind::swap, first, fmt::format("It swaps {} and {}.", one.text, other.text))
        .replace(other.begin, other.text.size(), one.text)
        .replace(one.begin, one.text.size(), other.text);
    for (std::ptrdiff_t at = second + 1; at < tokens_.size(); ++at) {
      const bool is_stride = tokens_.spell(at - 1, "*") && tokens_.spell(at + 1, "+");
      if (!is_stride || (tokens_[at].text != one.text && tokens_[at].text != other.text)) continue;
      const std::string& wrong = tokens_[at].text == one.text ? other.text : one.text;
      add(Slip::Kind::swap, at,
          fmt::format("An index has {} in place of {}.", wrong, tokens_[at].text))
          .replace(tokens_[at].begin, tokens_[at].text.size(), wrong);
      return;
    }
  }

  void plant_ignored(const Parameter& parameter, std::ptrdiff_t name, std::ptrdiff_t body) {
    const Token& own = tokens_[name];
    const Input usual = workload_.input_at(workload_.size.initial);
    const std::string value = parameter.type.kind == NumberType::Kind::floating
                                  ? fmt::format("{}", parameter.amount.at(usual))
                                  : std::to_string(parameter.amount.whole_at(usual));
    add(Slip::Kind::ignored, name,
        fmt::format("It ignores {}, and takes it to be {}.", own.text, value))
        .insert(tokens_[body].begin + 1,
                fmt::format(" __typeof__({0}_ignored) {0} = {1};", own.text, value))
        .insert(own.begin + own.text.size(), "_ignored");
  }

  const CodeFile& file_;
  const Workload& workload_;
  Tokens tokens_;
  std::vector<Slip> slips_;
};

}  // namespace

std::vector<Slip> slips_in(const CodeFile& file, const Workload& workload, bool is_thorough) {
  SlipPlanter planter(file, workload);
  planter.plant_bounds(is_thorough);
  if (is_thorough) planter.plant_in_parameters();
  return planter.take();
}

}  // namespace speedlab
