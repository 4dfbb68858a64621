#include "ui/panels/lab/lab_code.hpp"

#include <QRegularExpression>

#include <algorithm>

#include "compute/formats/code_text.hpp"
#include "compute/formats/code_words.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// Where a definition's name begins, and where its brackets open and close.
struct DefinitionHead {
  std::size_t name;
  std::size_t open;
  std::size_t close;
};

std::optional<DefinitionHead> head_of_definition(const std::string& code, const std::string& name) {
  const std::string bare = without_comments(code);
  for (const std::string_view inside : brackets_after(bare, name)) {
    const auto open = static_cast<std::size_t>(inside.data() - bare.data()) - 1;
    const std::size_t close = open + 1 + inside.size();
    const std::size_t next = bare.find_first_not_of(" \t\n", close + 1);
    if (next != std::string::npos && bare[next] == '{')
      return DefinitionHead{bare.rfind(name, open), open, close};
  }
  return std::nullopt;
}

/// ", dim3 block" or ", int threads", if the list ends so and the lab's own parameters did not.
std::string launch_tail(const std::string& list, const std::string& own) {
  const QRegularExpressionMatch tail =
      QRegularExpression(R"(,\s*(dim3\s+\w+|int\s+threads)\s*$)").match(qt(without_comments(list)));
  const std::string parameter = tail.captured(1).toStdString();
  return tail.hasMatch() && !own.ends_with(parameter) ? ", " + parameter : "";
}

std::string header_include(const Workload& workload) {
  const auto is_named = [](const Parameter& one) { return one.type_name.ends_with("_t"); };
  const std::string standard = std::ranges::any_of(workload.parameters, is_named)
                                   ? "#include <stddef.h>\n#include <stdint.h>\n\n"
                                   : "";
  return standard + (workload.code_rules.header.empty() ? "" : "#include \"lab.h\"\n\n");
}

std::string tests_opening(const Workload& workload, const std::string& tests) {
  if (!tests.empty()) return tests + "\n";
  return "// The students get this file, so keep the solution out of it.\n\n" +
         header_include(workload);
}

}  // namespace

std::vector<LabFunction> lab_functions(const Workload& workload) {
  Workload fill = workload;
  for (Parameter& parameter : fill.parameters) parameter.is_private = false;
  Workload judge = fill;
  for (Parameter& parameter : fill.parameters) {
    if (parameter.is_buffer()) parameter.role = Role::inout;
  }
  for (Parameter wanted : workload.parameters) {
    wanted.name = "wanted_" + wanted.name;
    if (wanted.is_output()) judge.parameters.push_back(wanted);
  }
  for (Parameter& parameter : judge.parameters) {
    if (parameter.is_buffer()) parameter.role = Role::in;
  }
  return {{"void", workload.code_rules.entry(), parameter_list(workload)},
          {"void", "fill", parameter_list(fill)},
          {"const char*", "judge", parameter_list(judge)}};
}

std::string redeclared(const std::string& code, const LabFunction& before,
                       const LabFunction& after) {
  const std::optional<DefinitionHead> head = head_of_definition(code, before.name);
  if (!head || before == after) return code;
  const std::string list = code.substr(head->open + 1, head->close - head->open - 1);
  const bool keeps_list = before.parameters == after.parameters;
  return code.substr(0, head->name) + after.name + "(" +
         (keeps_list ? list : after.parameters + launch_tail(list, before.parameters)) +
         code.substr(head->close);
}

std::optional<int> line_of_definition(const std::string& code, const std::string& name) {
  const std::optional<DefinitionHead> head = head_of_definition(code, name);
  if (!head) return std::nullopt;
  return 1 + static_cast<int>(std::ranges::count(code.substr(0, head->name), '\n'));
}

std::string reference_outline(const Workload& workload) {
  return "// Gives the right answers, and the time that speed-ups are against.\n\n" +
         header_include(workload) + lab_functions(workload).at(0).declaration() + " {\n}\n";
}

std::string with_fill_outline(const Workload& workload, const std::string& tests) {
  return tests_opening(workload, tests) +
         "// The inputs already hold random numbers. Change them as the problem needs, and draw\n"
         "// only on rand(), so that the same numbers always give the same input.\n" +
         lab_functions(workload).at(1).declaration() + " {\n}\n";
}

std::string with_judge_outline(const Workload& workload, const std::string& tests) {
  // An outline that returned null would pass every answer until it was written.
  return tests_opening(workload, tests) +
         "// It replaces the comparison. Each wanted_ array is the reference's answer. Return\n"
         "// nullptr for a right answer, and else a sentence for the student.\n" +
         lab_functions(workload).at(2).declaration() +
         " {\n  return \"The judge is not written yet.\";\n}\n";
}

std::string header_outline() {
  return "// Types for the lab's parameters: typedefs, and plain structs of numbers.\n"
         "#pragma once\n\nstruct Point {\n  float x, y;\n};\n";
}

}  // namespace speedlab
