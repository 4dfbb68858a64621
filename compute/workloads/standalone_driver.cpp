#include "compute/workloads/standalone_driver.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compute/formats/code_text.hpp"
#include "compute/workloads/sources.hpp"

namespace speedlab {
namespace {

using ParameterTest = bool (*)(const Parameter&);

bool any_role(const Parameter& /*parameter*/) { return true; }
bool is_buffer(const Parameter& parameter) { return parameter.is_buffer(); }
bool is_copied_in(const Parameter& parameter) { return parameter.is_copied_in(); }
bool is_output(const Parameter& parameter) { return parameter.is_result(); }
bool is_sum(const Parameter& parameter) { return parameter.role == Role::sum; }
bool is_inout(const Parameter& parameter) { return parameter.role == Role::inout; }

/// Joins what `spell` makes of the parameters that pass `test`.
template <class Spell>
std::string spelled(const Workload& workload, ParameterTest test, std::string_view between,
                    const Spell& spell) {
  std::vector<std::string> parts;
  for (const Parameter& parameter : workload.parameters) {
    if (test(parameter)) parts.push_back(spell(parameter));
  }
  return fmt::format("{}", fmt::join(parts, between));
}

/// In `pattern`, {0} is the parameter's name and {1} its type.
std::string lines_for(const Workload& workload, ParameterTest test, std::string_view pattern) {
  return spelled(workload, test, "", [&](const Parameter& parameter) {
    return fmt::format(fmt::runtime(pattern), parameter.name, name_of(parameter.type));
  });
}

std::string member_of_data(const Parameter& parameter) {
  const std::string amount = parameter.amount.renamed("size", "chosen_");
  const std::string_view type = name_of(parameter.type);
  if (!parameter.is_buffer()) return fmt::format("  {} {} = {};\n", type, parameter.name, amount);
  return fmt::format("  std::vector<{0}> {1} = array_of<{0}>({2});\n", type, parameter.name,
                     amount);
}

std::string host_arguments(const Workload& workload) {
  return spelled(workload, any_role, ", ", [](const Parameter& parameter) {
    return "data." + parameter.name + (parameter.is_buffer() ? ".data()" : "");
  });
}

std::string name_cut_as(const Workload& workload, Cut cut) {
  const auto found = std::ranges::find(workload.parameters, cut, &Parameter::cut);
  return found == workload.parameters.end() ? "" : "data." + found->name;
}

/// Calls `solve` once, or else on the `part` units that follow the first `done`, in a loop.
std::string gpu_call(const Workload& workload, std::optional<Index> most_units) {
  const std::string count = name_cut_as(workload, Cut::count);
  const std::string first = name_cut_as(workload, Cut::first);
  const std::string arguments = spelled(workload, any_role, ", ", [&](const Parameter& parameter) {
    switch (most_units ? parameter.cut : Cut::none) {
      case Cut::first:
        return first + " + done";
      case Cut::last:
        return first + " + done + part";
      case Cut::count:
        return std::string("part");
      case Cut::along:
        return fmt::format("{0} + data.{0}.size() / units * done", parameter.name);
      case Cut::origin:
      case Cut::none:
        break;
    }
    return (parameter.is_buffer() ? "" : "data.") + parameter.name;
  });
  if (!most_units) return fmt::format("    solve({}, block);\n", arguments);
  return fmt::format(R"(    // One grid cannot hold it all.
    const long long units = {};
    for (long long done = 0, part = 0; done < units; done += part) {{
      part = std::min(units - done, {}LL);
      solve({}, block);
    }}
)",
                     count.empty() ? name_cut_as(workload, Cut::last) + " - " + first : count,
                     *most_units, arguments);
}

/// Times the lambda `work`, which must come before it.
std::string timing_code(const Workload& workload) {
  const std::string kept = lines_for(workload, is_inout, "  const auto {0}_before = data.{0};\n");
  return fmt::format("{}  const double time = time_of(work, [&] {{{}}}, {});\n", kept,
                     lines_for(workload, is_inout, " data.{0} = {0}_before; "), kept.empty());
}

std::string loose_comparison(const std::string& output, double share) {
  return fmt::format(R"(
  // Rounding depends on the order of operations, and on fused multiply-adds.
  double far_apart = 0;
  for (std::size_t i = 0; i < one.{0}.size(); ++i) {{
    const double wanted = other.{0}[i];
    far_apart += !(std::abs(one.{0}[i] - wanted) <= 1e-5 * std::abs(wanted));
  }}
  return far_apart <= {1} * one.{0}.size();
)",
                     output, share);
}

constexpr std::string_view zeroing = "    std::fill(data.{0}.begin(), data.{0}.end(), 0);\n";

}  // namespace

std::string data_code(const WorkloadCode& workload) {
  std::string filling;
  if (workload.fill_source != nullptr) {
    filling = "  input::fill(" + host_arguments(workload);
    for (const OptionSpec& option : workload.options) {
      if (!option.choices.empty() && !option.owner) filling += ", chosen_" + option.id;
    }
    filling += ");\n";
  }
  const auto compared = [](const Parameter& parameter) {
    return fmt::format("one.{0} == other.{0}", parameter.name);
  };
  const std::string& first_output = std::ranges::find_if(workload.parameters, is_output)->name;
  const std::string comparison =
      workload.make_call_judge
          ? loose_comparison(first_output, workload.share_that_may_differ)
          : fmt::format(" return {}; ", spelled(workload, is_output, " && ", compared));
  return fmt::format(
      R"(// Spare room keeps large arrays from lying a power of two apart, which slows some CPUs.
template <class T>
std::vector<T> array_of(std::size_t count) {{
  std::vector<T> items;
  if (count * sizeof(T) >= {4}) items.reserve(count + {5} / sizeof(T));
  items.resize(count);
  return items;
}}

// The arguments of solve().
struct Data {{
  long long size = problem_size;
{0}}};

Data make_data() {{
  Data data;
{1}  return data;
}}

bool same(const Data& one, const Data& other) {{{2}}}

long long answer_of(const Data& data) {{
  return std::accumulate(data.{3}.begin(), data.{3}.end(), 0LL);
}}
)",
      spelled(workload, any_role, "", member_of_data), filling, comparison, first_output,
      least_spaced_bytes, spare_bytes);
}

std::string cpu_driver_code(const Workload& workload) {
  return fmt::format(R"(using Solve = void({});

// The pointer is volatile, or the compiler might fit solve() to this one size.
double run_on_cpu(Solve* volatile solve, Data& data) {{
  const auto work = [&] {{
{}    solve({});
  }};
{}  return time;
}}
)",
                     parameter_list(workload), lines_for(workload, is_sum, zeroing),
                     host_arguments(workload), timing_code(workload));
}

std::string mpi_driver_code(const Workload& workload) {
  const std::string numbers = spelled(workload, any_role, ", ", [](const Parameter& parameter) {
    return parameter.is_buffer() ? "nullptr" : parameter.amount.renamed("problem_size", "chosen_");
  });
  return fmt::format(R"(double run_on_ranks(Solve* volatile solve, Data& data) {{
  sleep_until_all_are_here();
  const auto work = [&] {{
{}    share_word(true);
    solve({});
    report_back();
  }};
{}  share_word(false);
  return time;
}}

// The other ranks get the same numbers, and no arrays.
void follow(Solve* volatile solve) {{
  sleep_until_all_are_here();
  while (share_word(false)) {{
    solve({});
    report_back();
  }}
}}
)",
                     lines_for(workload, is_sum, zeroing), host_arguments(workload),
                     timing_code(workload), numbers);
}

std::string gpu_driver_code(const Workload& workload, std::optional<Index> most_units) {
  return fmt::format(R"(template <class GpuSolve>
double run_on_gpu(GpuSolve solve, Data& data) {{
{}  const auto work = [&] {{
{}{}{}    check(cudaGetLastError(), "launching");
{}  }};
{}{}  return time;
}}
)",
                     lines_for(workload, is_buffer, "  {1}* {0} = allocate_like(data.{0});\n"),
                     lines_for(workload, is_sum, zeroing),
                     lines_for(workload, is_copied_in, "    copy_in({0}, data.{0});\n"),
                     gpu_call(workload, most_units),
                     lines_for(workload, is_output, "    copy_out(data.{0}, {0});\n"),
                     timing_code(workload),
                     lines_for(workload, is_buffer, "  check(cudaFree({0}), \"freeing\");\n"));
}

}  // namespace speedlab
