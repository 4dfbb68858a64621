// A lab's sizes and settings, and the cases that set them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/formats/lab_fields.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/typed_list.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

constexpr Index largest_lab_line = Index{1} << 46;
constexpr std::size_t most_lab_quantities = 16;
constexpr double most_case_points = 1e6;

Index lab_size(const JsonField& json, Index least, Index most) {
  return parse_lab_field(
      json, [&](const std::string& typed) { return parse_integer(typed, least, most); });
}

std::string lab_option_value(const JsonField& json, const OptionSpec& option) {
  const std::vector<std::string> values = parse_lab_field(
      json, [&](const std::string& typed) { return parse_option_values(typed, option); });
  if (values.size() != 1) json.refuse("must be one number");
  return values.front();
}

void add_lab_option(const JsonField& json, const std::string& name, OptionSpec::Kind kind,
                    Workload& workload) {
  require_c_name(name, json);
  if (name == workload.size.name || workload.find_option(name) != nullptr)
    json.refuse("is repeated");
  if (workload.options.size() >= most_lab_quantities) json.refuse("is one too many");
  OptionSpec option{name,
                    name,
                    kind == OptionSpec::Kind::size ? "A size of the lab" : "A setting of the lab",
                    "",
                    {}};
  option.kind = kind;
  if (kind == OptionSpec::Kind::size) option.bounds = {1, largest_lab_line};
  option.initial = lab_option_value(json, option);
  workload.options.push_back(option);
}

/// One number is for the first size. An object names the sizes.
void read_smallest(const JsonField& json, LabDescription& lab) {
  Workload& workload = lab.workload;
  if (!json.is_object()) {
    if (json) lab.smallest = lab_size(json, 1, workload.size.initial);
    return;
  }
  for (const std::string& name : json.keys()) {
    const auto option = std::ranges::find(workload.options, name, &OptionSpec::id);
    if (name == workload.size.name) {
      lab.smallest = lab_size(json[name], 1, workload.size.initial);
    } else if (option != workload.options.end() && option->kind == OptionSpec::Kind::size) {
      option->bounds.first = lab_size(json[name], 1, std::stoll(option->initial));
    } else {
      json[name].refuse("is none of the sizes");
    }
  }
}

/// From a first size that fits towards one that may not, the last that does.
Index last_fitting_size(const Workload& workload, Index fitting, Index bound) {
  while (fitting != bound) {
    const Index middle = bound - (bound - fitting) / 2;
    if (workload.misfit(workload.input_at(middle)) == nullptr) {
      fitting = middle;
    } else {
      bound = middle + (fitting < bound ? -1 : 1);
    }
  }
  return fitting;
}

/// How many times as long the arrays get, at most, if the first size doubles.
double growth_of(const Workload& workload) {
  constexpr Index size = 256;
  double growth = 1;
  for (const Parameter& parameter : workload.parameters) {
    if (!parameter.is_buffer()) continue;
    growth = std::max(growth, parameter.amount.at(workload.input_at(2 * size)) /
                                  std::max(parameter.amount.at(workload.input_at(size)), 1.0));
  }
  return growth;
}

void read_case_value(const JsonField& json, const std::string& name, const Workload& workload,
                     LabCase& one) {
  if (name == workload.size.name) {
    one.size = lab_size(json, 1, largest_lab_line);
  } else if (const OptionSpec* option = workload.find_option(name)) {
    one.options[name] = lab_option_value(json, *option);
  } else if (name == "threads") {
    one.threads = static_cast<int>(lab_size(json, 1, Plan::most_threads));
  } else if (name == "block") {
    const std::vector<Block> blocks =
        parse_lab_field(json, [](const std::string& typed) { return parse_blocks(typed); });
    if (blocks.size() != 1) json.refuse("must be one block");
    one.block = blocks.front();
  } else if (name == "ranks") {
    one.ranks = static_cast<int>(lab_size(json, 1, Plan::most_ranks));
  } else {
    json.refuse("is none of the lab's sizes and settings, nor threads or block");
  }
}

std::vector<SpeedStep> speed_steps(const JsonField& json, LabDescription& lab) {
  std::vector<SpeedStep> steps;
  json.each(20, [&](const JsonField& step) {
    warn_of_lab_keys(step, {"speedup", "points"}, lab);
    steps.push_back(
        {step["speedup"].number(1e-6, 1e9), step["points"].number(0, most_case_points)});
  });
  std::ranges::sort(steps, {}, &SpeedStep::speedup);
  if (!std::ranges::is_sorted(steps, {}, &SpeedStep::points))
    json.refuse("gives fewer points for a higher speed-up. Only the highest step reached counts");
  return steps;
}

LabCase lab_case(const JsonField& json, LabDescription& lab) {
  const Workload& workload = lab.workload;
  warn_of_lab_keys(
      json, {"name", "set", "points", "hidden", "needs_pass", "speed", "threads", "block", "ranks"},
      lab);
  LabCase one{fmt::format("case {}", lab.cases.size() + 1)};
  json["name"].read(one.name, 60);
  if (std::ranges::count(lab.cases, one.name, &LabCase::name) > 0)
    json["name"].refuse("is repeated");
  const JsonField set = json["set"];
  for (const std::string& name : set.keys()) read_case_value(set[name], name, workload, one);
  for (const char* name : {"threads", "block", "ranks"}) {
    if (json[name]) read_case_value(json[name], name, {}, one);
  }
  if (const Parameter* misfit =
          workload.misfit(one.input_over(workload.input_at(workload.size.initial)))) {
    set.refuse_because(misfit->misfit_sentence());
  }
  if (const JsonField points = json["points"]) one.points = points.number(0, most_case_points);
  if (const JsonField hidden = json["hidden"]) one.is_hidden = hidden.flag();
  if (const JsonField needs = json["needs_pass"]) one.needs_pass = needs.flag();
  one.speed = speed_steps(json["speed"], lab);
  return one;
}

}  // namespace

void read_lab_quantities(const JsonField& root, const std::vector<std::string>& order,
                         LabDescription& lab) {
  Workload& workload = lab.workload;
  const JsonField sizes = root["sizes"];
  if (sizes && root["size"]) root["size"].refuse("may not stand beside sizes");
  if (sizes.keys().empty()) {
    if (root["size"] || lab.format == 1)
      workload.size.initial = lab_size(root["size"], 1, largest_lab_line);
  } else {
    require_c_name(workload.size.name = order.front(), sizes[order.front()]);
    workload.size.initial = lab_size(sizes[order.front()], 1, largest_lab_line);
    for (const std::string& name : std::span(order).subspan(1))
      add_lab_option(sizes[name], name, OptionSpec::Kind::size, workload);
  }
  const JsonField settings = root["settings"];
  for (const std::string& name : settings.keys())
    add_lab_option(settings[name], name, OptionSpec::Kind::real, workload);
  read_smallest(root["smallest"], lab);
}

void settle_lab_size(const JsonField& root, LabDescription& lab) {
  Workload& workload = lab.workload;
  SizeSpec& size = workload.size;
  const double growth = growth_of(workload);
  size.is_exponent = growth > 1e6;
  const bool is_square = growth > 3 && !size.is_exponent && !workload.has_more_sizes();
  size.shape = is_square ? Shape::square : Shape::line;
  const bool has_size = root["size"] || !root["sizes"].keys().empty();
  const Index bound = is_square ? Index{1} << 26 : largest_lab_line;
  if (size.initial > bound) root[root["size"] ? "size" : "sizes"].refuse("is too large");
  size.largest = has_size ? last_fitting_size(workload, size.initial, bound) : 1;
  lab.smallest = last_fitting_size(workload, size.initial, lab.smallest);

  const Index step = is_square || workload.has_more_sizes() ? 2 : 10;
  const Index usual = size.initial;
  for (const Index preset :
       size.is_exponent ? std::array{usual - 4, usual - 2, usual, usual + 2}
                        : std::array{usual / step / step, usual / step, usual, usual * step}) {
    if (preset >= lab.smallest && preset <= size.largest) size.presets.push_back(preset);
  }
}

void read_lab_cases(const JsonField& root, LabDescription& lab) {
  root["cases"].each(100, [&](const JsonField& json) { lab.cases.push_back(lab_case(json, lab)); });
}

}  // namespace speedlab
