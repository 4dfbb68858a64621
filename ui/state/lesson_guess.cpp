#include "ui/state/lesson_guess.hpp"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <map>

#include "compute/analysis/lesson_figures.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// A prompt must not give the lesson's answer away, so none is made from that answer's words.
std::map<std::string, GuessPrompt> built_in_prompts() {
  using enum GuessPrompt::Kind;
  const auto fastest = [](const char* text, std::vector<GuessChoice> choices) {
    return GuessPrompt{choice, text, "", std::move(choices)};
  };
  return {
      {"more-threads",
       fastest("Which is the fastest?",
               {{"One core", "serial"}, {"Many CPU threads", "openmp"}, {"The GPU", "cuda"}})},
      {"amdahl",
       {ratio, "A tenth of the work is serial. What speed-up do all the cores give?",
        "serial / openmp"}},
      {"schedules",
       {choice,
        "Equal shares (static), or small pieces as threads become free (dynamic)?",
        "schedule:static / schedule:dynamic",
        {{"Static is faster", "", 0.91},
         {"They are about level", "", 1.1},
         {"Dynamic is faster"}}}},
      {"mandelbrot",
       {ratio, "How many times as long do equal bands take as rows handed out one by one?",
        "textbook threads:4 / dynamic threads:4"}},
      {"race",
       {choice,
        "What count does the OpenMP code give?",
        "error race openmp",
        {{"The right one", "", 0}, {"A few primes off", "", 20}, {"Many primes off"}}}},
      {"array-sum", fastest("Which is the fastest?", {{"A lock", "critical"},
                                                      {"An atomic", "atomic openmp"},
                                                      {"An array of totals", "false-sharing"},
                                                      {"A reduction", "textbook openmp"}})},
      {"loop-order",
       {choice,
        "What does the swap do to the time of one core?",
        "textbook serial / ikj serial",
        {{"It gets longer", "", 0.83}, {"Hardly anything", "", 1.2}, {"It gets shorter"}}}},
      {"algorithm-or-hardware",
       fastest("Which is faster?", {{"Trial division on the GPU", "textbook cuda"},
                                    {"A sieve on one core", "tuned serial"}})},
      {"matrix-add-homework",
       fastest("Which is faster at N = 1,024, counting the GPU's copies?",
               {{"One CPU core", "size:1024 serial"}, {"The GPU", "size:1024 cuda"}})},
      {"one-thread-blocks",
       {ratio, "How many times as long do blocks of 1 take as blocks of 256?",
        "block:1 / block:256"}},
      {"copies",
       {percentage, "What share of the GPU's time goes into copying?", "copy-share textbook cuda"}},
      {"break-even",
       {choice,
        "From which size on does the GPU beat one core?",
        "overtakes cuda / serial",
        {{"N = 8 or less", "", 8}, {"N = 16 to 128", "", 128}, {"N = 256 or more"}}}},
      {"no-sync",
       {choice,
        "What does this program give?",
        "error no-sync",
        {{"The right count", "", 0}, {"A wrong count"}}}},
      {"transpose",
       {ratio, "How many times as long does the obvious kernel take as the padded one?",
        "kernel textbook / kernel padded"}},
      {"matrix-multiply-homework",
       {ratio, "How many times as long does one core take for N = 1,024 as for N = 1,000?",
        "size:1024 serial / size:1000 serial"}},
      {"tensor-cores",
       {ratio, "How many times as long does the textbook's code take as the tuned code?",
        "textbook / tuned"}},
      {"histogram",
       {choice,
        "Half of the bytes become one value. What does the textbook kernel's time do?",
        "kernel textbook data:skewed / kernel textbook data:even",
        {{"It gets shorter", "", 0.83}, {"Hardly anything", "", 1.2}, {"It gets longer"}}}},
      {"tree-sum",
       {ratio, "How many times as long does the kernel with an atomic for each value take?",
        "kernel textbook / kernel tree"}},
      {"prefix-sum",
       fastest("Which is faster, without the copies?",
               {{"The loop on one core", "textbook serial"}, {"The GPU", "kernel tuned cuda"}})},
      {"heat",
       {ratio, "How many times as long does it take with a fetch after each step?",
        "copying / textbook"}},
      {"overflow",
       {choice,
        "How many roots of 17 does this code find?",
        "answer target:17 serial",
        {{"None", "", 0}, {"One or two", "", 2}, {"More"}}}},
      {"float-sqrt",
       {choice,
        "What does this code say of 9?",
        "error size:9",
        {{"It is not a prime", "", 0}, {"It is a prime"}}}},
      {"tasks", fastest("Which is faster?", {{"A task for every call", "every-call openmp"},
                                             {"Tasks only for large parts", "textbook openmp"}})},
      {"communication",
       {percentage, "With a rank on every core, what share of the time goes into communication?",
        "communication-share ranks:all"}},
      {"deadlock",
       {choice,
        "What does this program do with a large array?",
        "failures ring size:4000000",
        {{"It gives the sum", "", 0}, {"It does not"}}}},
      {"halos",
       {ratio, "How many times as long does the code take whose halos block?",
        "textbook mpi / overlap mpi"}},
  };
}

/// The label with the name of the lesson's file, or its lab's reference, that its words pick.
QString with_own_file_named(QString label, const Plan& plan) {
  static const QRegularExpression sign("[^a-z0-9]");
  static const QRegularExpression own_file(R"(^code, \w+, file ([\w-]+))");
  const QRegularExpressionMatch match = own_file.match(label);
  for (const CodeFile& file : plan.code) {
    if (qt(file.name).toLower().replace(sign, "-") == match.captured(1))
      return qt(file.name) + label.sliced(match.capturedEnd());
  }
  return plan.lab ? label.replace("textbook, serial", "reference.cpp") : label;
}

/// Save as Lesson expects one result to beat another, which makes a choice between those two.
std::optional<GuessPrompt> prompt_from_expectation(const Expectation& expected, const Plan& plan) {
  static const QRegularExpression two_results(
      R"(^([\w-]+ (?:serial|openmp|cuda|opencl|mpi)(?: \w+:\S+)*) / ([\w-]+ (?:serial|openmp|cuda|opencl|mpi)(?: \w+:\S+)*)$)");
  static const QRegularExpression quantity(
      R"((^|/ )(kernel|cop(ies|y-)|threads |answer|error|overtakes|serial-share|ranks |computing |communication|failures ))");
  const QRegularExpressionMatch match = two_results.match(qt(expected.figure));
  if (!match.hasMatch() || qt(expected.figure).contains(quantity)) return std::nullopt;
  QStringList results{match.captured(1), match.captured(2)};
  results.sort();  // The winner is always written last.
  GuessPrompt prompt{GuessPrompt::Kind::choice, "Which is faster?"};
  for (const QString& words : results) {
    QString label = QString(words).replace(' ', ", ").replace(':', ' ');
    label.replace(", openmp", ", OpenMP")
        .replace(", cuda", ", CUDA")
        .replace(", opencl", ", OpenCL")
        .replace(", mpi", ", MPI");
    prompt.choices.push_back({with_own_file_named(label, plan), words.toStdString()});
  }
  return prompt;
}

const GuessChoice* right_choice(const GuessPrompt& prompt, const Report& report) {
  if (!prompt.figure.empty()) {
    const std::optional<LessonFigure> figure = figure_in(report, prompt.figure);
    if (!figure) return nullptr;
    const auto found = std::ranges::find_if(
        prompt.choices, [&](const GuessChoice& one) { return figure->value <= one.up_to; });
    return found == prompt.choices.end() ? nullptr : &*found;
  }
  const GuessChoice* best = nullptr;
  double least = 0;
  for (const GuessChoice& one : prompt.choices) {
    const std::optional<LessonFigure> figure = figure_in(report, one.figure);
    if (!figure) return nullptr;
    if (best != nullptr && figure->value >= least) continue;
    best = &one;
    least = figure->value;
  }
  return best;
}

}  // namespace

GuessPrompt guess_prompt(const Lesson& lesson) {
  const std::map<std::string, GuessPrompt> prompts = built_in_prompts();
  if (const auto found = prompts.find(lesson.name); found != prompts.end()) return found->second;
  if (!lesson.text.expectations.empty()) {
    if (auto prompt = prompt_from_expectation(lesson.text.expectations.front(), lesson.plan))
      return *prompt;
  }
  return {GuessPrompt::Kind::words, "Say in a few words what you expect."};
}

std::optional<double> guessed_number(GuessPrompt::Kind kind, QString typed) {
  static const QRegularExpression unit(R"(\s*[x×%]$)");
  typed = typed.trimmed().remove(unit);
  bool is_number = false;
  double number = QLocale(QLocale::English).toDouble(typed, &is_number);
  if (!is_number) number = typed.replace(',', '.').toDouble(&is_number);  // A decimal comma.
  const bool fits =
      kind == GuessPrompt::Kind::percentage ? number >= 0 && number <= 100 : number > 0;
  return is_number && std::isfinite(number) && fits ? std::optional(number) : std::nullopt;
}

std::optional<GuessOutcome> judge_guess(const GuessPrompt& prompt, const QString& guess,
                                        const Report& report) {
  if (prompt.kind == GuessPrompt::Kind::words) return std::nullopt;
  if (prompt.kind == GuessPrompt::Kind::choice) {
    const GuessChoice* right = right_choice(prompt, report);
    if (right == nullptr) return std::nullopt;
    return GuessOutcome{right->label, right->label == guess};
  }
  const std::optional<LessonFigure> figure = figure_in(report, prompt.figure);
  if (!figure) return std::nullopt;
  const std::optional<double> number = guessed_number(prompt.kind, guess);
  const bool is_near =
      number && (prompt.kind == GuessPrompt::Kind::percentage
                     ? std::abs(*number - 100 * figure->value) <= 10
                     : *number <= 2 * figure->value && figure->value <= 2 * *number);
  return GuessOutcome{qt(figure->text), is_near};
}

}  // namespace speedlab
