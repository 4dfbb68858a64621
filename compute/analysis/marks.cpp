#include "compute/analysis/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/points.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// The best first. A file that the machine could not run may yet pass, so no failure outranks it.
int standing_of(Status status) {
  constexpr std::array order{Status::passed,  Status::checked, Status::unavailable,
                             Status::stopped, Status::wrong,   Status::failed};
  return static_cast<int>(std::ranges::find(order, status) - order.begin());
}

/// The least is the best.
auto merit_of(const Report& report, const Result& result) {
  return std::tuple(standing_of(result.status()),
                    disturbance_of(report.machine, result) == Disturbance::spoiled,
                    result.measurement() ? median_time(result) : Duration{});
}

bool is_asked_for(const CodeRules& rules, Backend backend) {
  return rules.backends.empty() || std::ranges::count(rules.backends, backend) > 0;
}

/// Empty if each back end that the lab asks for has a file.
std::string on_missing_backends(const CodeRules& rules,
                                const std::vector<const Result*>& counting) {
  std::vector<std::string_view> missing;
  for (const Backend backend : rules.backends) {
    if (std::ranges::count(counting, backend, [](const Result* one) { return one->job.backend; }) ==
        0)
      missing.emplace_back(row_of(backend).in_sentence);
  }
  if (missing.empty()) return "";
  return fmt::format("The lab asks for {} code, and it has none.", fmt::join(missing, " and "));
}

/// The least is the best. Among files that ended alike, the points decide.
auto claim_of(const Report& report, const Result& result) {
  const int ending = std::clamp(standing_of(result.status()), standing_of(Status::checked),
                                standing_of(Status::stopped));
  return std::tuple(ending,
                    -score_of({&result}, &report.results.front(), {}, false, report.machine).earned,
                    merit_of(report, result));
}

/// The best file of each back end.
std::vector<const Result*> counting_results(const Report& report) {
  std::vector<const Result*> counting;
  for (const Result& result : report.results) {
    if (result.job.code.empty() || !is_asked_for(report.workload.code_rules, result.job.backend))
      continue;
    const auto rival = std::ranges::find(counting, result.job.backend,
                                         [](const Result* one) { return one->job.backend; });
    if (rival == counting.end()) {
      counting.push_back(&result);
    } else if (claim_of(report, result) < claim_of(report, **rival)) {
      *rival = &result;
    }
  }
  return counting;
}

const Result& deciding_result(const Report& report, const std::vector<const Result*>& counting) {
  const Result* worst = std::ranges::max(counting, {}, [](const Result* one) {
    return std::pair(one->status() == Status::unavailable, standing_of(one->status()));
  });
  if (worst->status() != Status::passed) return *worst;
  return *std::ranges::min(counting, {}, [&](const Result* one) { return merit_of(report, *one); });
}

std::string remark_on_time(const Report& report, const Result& result) {
  switch (disturbance_of(report.machine, result)) {
    case Disturbance::none:
      return "";
    case Disturbance::unsteady:
      return fmt::format("Its time varied by ±{:.0f}%.",
                         100 * spread_of(result.measurement().value()));
    case Disturbance::spoiled:
      return "Its time was disturbed, so it has no rank yet.";
  }
  return "";
}

/// A compiler's message has no full stop of its own.
std::string with_full_stop(std::string message) {
  if (!message.empty() && !message.ends_with('.') && !message.ends_with('?')) message += '.';
  return message;
}

std::string remark_on_other(const CodeRules& rules, const Result& other) {
  if (!is_asked_for(rules, other.job.backend)) {
    return fmt::format("{} is {} code, which does not count in this lab.", other.job.code,
                       row_of(other.job.backend).in_sentence);
  }
  if (other.status() == Status::passed) return fmt::format("Also, {} passed.", other.job.code);
  if (other.status() == Status::checked)
    return fmt::format("Also, {} was checked on the CPU, with no fault.", other.job.code);
  const char* outcome = other.status() == Status::unavailable ? "could not be run" : "did not pass";
  return fmt::format("Also, {} {}. {}", other.job.code, outcome, with_full_stop(other.message));
}

/// On the files beside the one that decided. A slower file that passed needs no word.
std::string remarks_on_others(const Report& report, const Result* decided) {
  const CodeRules& rules = report.workload.code_rules;
  std::vector<std::string> sentences;
  for (const Result& other : report.results) {
    if (other.job.code.empty() || &other == decided) continue;
    if (decided != nullptr && decided->measurement() && other.measurement() &&
        is_asked_for(rules, other.job.backend))
      continue;
    sentences.push_back(remark_on_other(rules, other));
  }
  return join_parts(sentences, " ");
}

/// Comments and layout cannot change a time.
std::size_t digest_of_code(const CodeFile& file) {
  std::string text = whole_code(file);
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return std::hash<std::string>()(text);
}

}  // namespace

std::optional<Speedup> marked_speedup(const Report& report, const Result& result) {
  for (const Result* one : {&result, &report.results.front()}) {
    if (disturbance_of(report.machine, *one) == Disturbance::spoiled) return std::nullopt;
  }
  return speedup_over(result, report.results.front());
}

Mark mark_of(const std::string& student, const Report& report, bool is_late) {
  const CodeRules& rules = report.workload.code_rules;
  const std::vector<const Result*> counting = counting_results(report);
  if (report.results.empty() || report.results.back().job.code.empty()) return {student};
  const Result& result =
      counting.empty() ? report.results.back() : deciding_result(report, counting);
  Mark mark{student, result.job.code, result.job.backend, result.status()};
  mark.score = score_of(counting, &report.results.front(), rules, is_late, report.machine);
  mark.work = work_digest(report);
  for (const Result* one : counting)
    mark.unchecked.insert(one->unchecked.begin(), one->unchecked.end());
  if (const std::string missing = on_missing_backends(rules, counting); !missing.empty()) {
    if (counting.empty() || mark.status != Status::unavailable) mark.status = Status::failed;
    mark.reason = join_parts({missing, remarks_on_others(report, nullptr)}, " ");
    return mark;
  }
  if (disturbance_of(report.machine, result) != Disturbance::spoiled)
    mark.measurement = result.measurement();
  if (const CodeFile* file = code_of(report, result)) mark.code_digest = digest_of_code(*file);
  if (const auto speedup = marked_speedup(report, result)) {
    mark.speedup = speedup->ratio;
    mark.speedup_is_lower_bound = speedup->at_least;
  }
  const std::string others = remarks_on_others(report, &result);
  const std::string file = others.empty() || result.measurement() ? "" : result.job.code + ": ";
  mark.reason = join_parts(
      {file + with_full_stop(result.message), remark_on_time(report, result), others}, " ");
  return mark;
}

std::string work_digest(const Report& report) {
  std::string text;
  for (const CodeFile& file : report.plan.code) {
    text += file.source + '\0';
    for (const auto& [path, header] : file.headers) text += header + '\0';
  }
  return fmt::format("{:016x}", std::hash<std::string>()(text));
}

void score_missing_work(std::vector<Mark>& marks, const Report& baseline) {
  for (Mark& mark : marks) {
    if (!mark.is_final() || !mark.file.empty()) continue;
    const std::string doubt = mark.score.doubt;
    mark.score = score_of({}, &baseline.results.front(), {});
    if (!doubt.empty()) mark.score.doubt = doubt;
  }
}

void rank_marks(std::vector<Mark>& marks) {
  std::vector<Mark*> timed;
  for (Mark& mark : marks) {
    mark.rank = 0;
    const bool earned_nothing = mark.score.most > 0 && mark.grade() == 0.0;
    if (mark.measurement && !earned_nothing) timed.push_back(&mark);
  }
  std::ranges::stable_sort(timed, {}, [](const Mark* mark) { return mark->time(); });
  // What lies between two times of the same code is noise too.
  std::map<std::size_t, int> last_of_code;
  for (int place = 0; place < std::ssize(timed); ++place)
    last_of_code[timed[place]->code_digest] = place;
  for (int place = 0, first = 0, tied_up_to = 0; place < std::ssize(timed); ++place) {
    Mark& mark = *timed[place];
    if (place > tied_up_to &&
        differ_clearly(timed[first]->measurement.value(), mark.measurement.value()))
      first = place;
    mark.rank = first + 1;
    tied_up_to = std::max(tied_up_to, last_of_code[mark.code_digest]);
  }
}

}  // namespace speedlab
