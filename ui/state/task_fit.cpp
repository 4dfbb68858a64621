#include "ui/state/task_fit.hpp"

#include <QRegularExpression>

#include <algorithm>

#include "compute/code/opencl/kernel_program.hpp"
#include "compute/formats/code_text.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

struct WrittenParameters {
  QStringList types;
  QStringList names;
};

WrittenParameters parameters_written_in(const QString& list) {
  static const QRegularExpression ornament(
      R"(\b(const|(__)?(global|constant|restrict(__)?))\b|std::)");
  static const QRegularExpression type_and_name(R"(^(.*?[ *])(\w*)( ?\[\])?$)");
  WrittenParameters written;
  for (QString one : list.split(',')) {
    const QRegularExpressionMatch match = type_and_name.match(one.remove(ornament).simplified());
    QString type = match.hasMatch() ? match.captured(1) : one;
    written.types << type.remove(' ') + (match.captured(3).isEmpty() ? "" : "*");
    written.names << match.captured(2);
  }
  return written;
}

/// A kernel's integers may have either sign, and its sizes either width.
QStringList as_a_kernel_may_have(QStringList types) {
  static const QRegularExpression sign("^(unsigned(?=[a-z])|u(?=char|short|int|long))");
  static const QRegularExpression bare_sign("^unsigned");
  static const QRegularExpression wide_size("^long$");
  return types.replaceInStrings(sign, "")
      .replaceInStrings(bare_sign, "int")
      .replaceInStrings(wide_size, "int");
}

enum class TaskFit { none, by_function, by_widths, by_types, by_names };

TaskFit fit_of_task(const Workload& task, const QString& code) {
  const QRegularExpression head(R"(\bvoid\s+)" + qt(task.code_rules.function) +
                                R"(\s*\(([^()]*)\))");
  const QRegularExpressionMatch match = head.match(code);
  if (!match.hasMatch()) {
    const bool is_named = names_function(code.toStdString(), task.code_rules.function);
    return is_named ? TaskFit::by_function : TaskFit::none;
  }
  static const QRegularExpression kernel_head(R"(\b(__)?kernel\b[^;{]*\bvoid\s+solve\b)");
  const bool is_kernel = code.contains(kernel_head);
  if (is_kernel && refusal_of_kernels(task)) return TaskFit::none;
  const WrittenParameters wanted =
      parameters_written_in(qt(is_kernel ? kernel_parameter_list(task) : parameter_list(task)));
  WrittenParameters own = parameters_written_in(match.captured(1));
  // A block or a count of threads may come last.
  if (own.types.size() == wanted.types.size() + 1 &&
      QStringList{"dim3", "int"}.contains(own.types.back())) {
    own.types.removeLast();
    own.names.removeLast();
  }
  if (own.types != wanted.types) {
    return is_kernel && as_a_kernel_may_have(own.types) == as_a_kernel_may_have(wanted.types)
               ? TaskFit::by_widths
               : TaskFit::by_function;
  }
  return own.names == wanted.names ? TaskFit::by_names : TaskFit::by_types;
}

}  // namespace

std::string task_that_fits(const Tasks& tasks, const std::string& text, const std::string& usual) {
  const QString code = qt(without_comments(text));
  std::map<std::string, TaskFit> fits;
  for (const Workload& task : tasks.catalog) fits[task.id] = fit_of_task(task, code);
  if (const auto lab = tasks.lab ? tasks.find(tasks.lab->id) : std::nullopt)
    fits[lab->id] = fit_of_task(*lab, code);
  if (fits[usual] >= TaskFit::by_widths) return usual;
  const auto fit = [](const auto& entry) { return entry.second; };
  const auto best = std::ranges::max_element(fits, {}, fit);
  return std::ranges::count(fits, best->second, fit) == 1 ? best->first : usual;
}

}  // namespace speedlab
