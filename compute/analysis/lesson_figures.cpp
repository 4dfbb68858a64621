#include "compute/analysis/lesson_figures.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/sweep.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

using MaybeFigure = std::optional<LessonFigure>;

/// A quantity, and the words that pick its result.
struct FigureTerm {
  std::string quantity = "time";
  std::vector<std::string> words;
};

FigureTerm term_of(const std::string& spelled) {
  constexpr std::array quantities{"time",
                                  "kernel",
                                  "copies",
                                  "copy-share",
                                  "copy-rate",
                                  "threads",
                                  "answer",
                                  "error",
                                  "overtakes",
                                  "serial-share",
                                  "serial-share-error",
                                  "ranks",
                                  "computing",
                                  "communication",
                                  "communication-share",
                                  "failures"};
  FigureTerm term;
  std::istringstream words(plain_text(spelled));
  for (std::string word; words >> word;) {
    if (std::ranges::count(quantities, word) > 0 || word.starts_with("option:")) {
      term.quantity = word;
    } else {
      term.words.push_back(word);
    }
  }
  return term;
}

/// "file:by-rows-cpp" for By_rows.cpp, since a figure in braces has only such letters.
std::string file_word(const Job& job) {
  std::string name = plain_text(job.code);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return "file:" + name;
}

bool is_picked(const Report& report, const Result& result, const FigureTerm& term) {
  const Job& job = result.job;
  std::vector<std::string> own{job.level, std::string(id_of(job.backend)),
                               "size:" + std::to_string(job.input.size)};
  if (job.attempt > 0) return false;
  // Where OpenCL has taken CUDA's place, the lesson's figures follow.
  if (job.backend == Backend::opencl && !report.plan.uses(Backend::cuda)) own.emplace_back("cuda");
  if (!job.code.empty()) own.push_back(file_word(job));
  if (job.threads) own.push_back("threads:" + std::to_string(*job.threads));
  if (job.threads == report.machine.cpu.allowed_cores) own.emplace_back("threads:all");
  if (job.ranks) own.push_back("ranks:" + std::to_string(*job.ranks));
  if (job.ranks == default_ranks(report.machine.cpu)) own.emplace_back("ranks:all");
  if (job.block) own.push_back("block:" + job.block->text());
  for (const auto& [name, value] : job.all_options()) own.push_back(name + ":" += value);
  return std::ranges::all_of(
      term.words, [&](const std::string& word) { return std::ranges::count(own, word) > 0; });
}

bool has_failed(const Result& result) {
  return result.status() == Status::wrong || result.status() == Status::failed;
}

/// The fastest that the words pick, or else the first that has an answer. A mistake that hangs has
/// none, and counts all the same.
const Result* result_for(const Report& report, const FigureTerm& term) {
  std::vector<const Result*> picked;
  for (const Result& result : report.results) {
    const Level* level = report.workload.find_level(result.job.level);
    const bool tells =
        !result.answer.empty() || (level != nullptr && level->mistake && has_failed(result));
    if (tells && is_picked(report, result, term)) picked.push_back(&result);
  }
  const Result* fastest = fastest_of(picked);
  return fastest != nullptr || picked.empty() ? fastest : picked.front();
}

MaybeFigure as_time(std::optional<Duration> time) {
  return time ? MaybeFigure({Seconds(*time).count(), format_duration(*time)}) : std::nullopt;
}

LessonFigure as_share(double share) { return {share, part_label(share)}; }
LessonFigure as_whole(const std::string& digits) {
  return {std::strtod(digits.c_str(), nullptr), group_digits(digits)};
}

MaybeFigure figure_of_times(const Report& report, const Result& result,
                            const std::string& quantity) {
  const Measurement& measurement = *result.measurement();
  if (quantity == "time") return as_time(measurement.time.median);
  if (quantity == "kernel") return as_time(measurement.kernel_time);
  if (quantity == "copies") return as_time(measurement.copy_time);
  if (const std::optional<Duration> calls = measurement.communication_time) {
    if (quantity == "communication") return as_time(calls);
    if (quantity == "computing") return as_time(measurement.time.median - *calls);
    if (quantity == "communication-share") return as_share(*calls / measurement.time.median);
  }
  if (!quantity.starts_with("copy-") || measurement.copy_time <= Duration{}) return std::nullopt;
  if (quantity == "copy-share") {
    const std::optional<double> share = copy_share(result);
    return share ? as_share(*share) : MaybeFigure();
  }
  const double rate = static_cast<double>(report.workload.buffer_bytes(result.job.input.size)) /
                      Seconds(*measurement.copy_time).count();
  return LessonFigure{rate, format_rate(rate, "B")};
}

MaybeFigure figure_of_result(const Report& report, const FigureTerm& term) {
  const Result* result = result_for(report, term);
  if (result == nullptr) return std::nullopt;
  if (term.quantity == "threads") return as_whole(std::to_string(result->threads));
  if (term.quantity == "ranks") return as_whole(std::to_string(result->ranks));
  if (term.quantity == "failures") {
    return as_whole(std::to_string(std::ranges::count_if(report.results, [&](const Result& one) {
      return has_failed(one) && is_picked(report, one, term);
    })));
  }
  if (result->answer.empty()) return std::nullopt;
  if (term.quantity == "answer") return as_whole(result->answer);
  if (term.quantity == "error") {
    const double error =
        result->expected.empty()
            ? 0
            : std::abs(as_whole(result->expected).value - as_whole(result->answer).value);
    return LessonFigure{error, group_digits(static_cast<Index>(std::min(error, 1e18)))};
  }
  if (term.quantity.starts_with("option:")) {
    const Options options = result->job.all_options();
    const auto found = options.find(term.quantity.substr(term.quantity.find(':') + 1));
    return found == options.end() ? std::nullopt : MaybeFigure(as_whole(found->second));
  }
  return result->measurement() ? figure_of_times(report, *result, term.quantity) : std::nullopt;
}

MaybeFigure figure_of_claim(const Report& report, const Claim& one, const FigureTerm& first,
                            const FigureTerm& second) {
  if (const auto* race = std::get_if<claim::Overtaking>(&one)) {
    if (first.quantity != "overtakes" || race->kernel_alone || !race->ahead_from ||
        !is_picked(report, *race->challenger, first) || !is_picked(report, *race->holder, second))
      return std::nullopt;
    return LessonFigure{static_cast<double>(*race->ahead_from), format_count(*race->ahead_from)};
  }
  const auto* fit = std::get_if<claim::SerialShare>(&one);
  if (fit == nullptr || first.quantity == "overtakes" || !is_picked(report, *fit->series, first))
    return std::nullopt;
  if (first.quantity == "serial-share") return as_share(fit->share);
  const Options& options = fit->series->job.input.options;
  if (!options.contains("serial")) return std::nullopt;
  return as_share(std::abs(fit->share - as_whole(options.at("serial")).value / 100));
}

MaybeFigure figure_of_sweeps(const Report& report, const FigureTerm& first,
                             const FigureTerm& second) {
  const Baselines by_level(report, Baselines::Kind::by_level);
  for (const Sweep& sweep : sweeps_of(report)) {
    for (const Claim& one : scaling_chart(report, sweep, by_level).claims) {
      if (MaybeFigure figure = figure_of_claim(report, one, first, second)) return figure;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<LessonFigure> figure_in(const Report& report, std::string_view spelled) {
  const std::size_t slash = spelled.find('/');
  const FigureTerm first = term_of(std::string(spelled.substr(0, slash)));
  const FigureTerm second =
      term_of(slash == std::string::npos ? "" : std::string(spelled.substr(slash + 1)));
  if (first.quantity == "overtakes" || first.quantity.starts_with("serial-share"))
    return figure_of_sweeps(report, first, second);
  MaybeFigure figure = figure_of_result(report, first);
  if (slash == std::string::npos || !figure) return figure;
  const MaybeFigure divisor = figure_of_result(report, second);
  if (!divisor || divisor->value <= 0 || figure->value <= 0) return std::nullopt;
  return LessonFigure{figure->value / divisor->value, format_ratio(figure->value / divisor->value)};
}

std::optional<Result> result_of_figure(const Report& report, const std::string& spelled) {
  const FigureTerm term = term_of(spelled);
  const Result* result = result_for(report, term);
  if (result == nullptr) return std::nullopt;
  if (term.quantity == "time") return *result;
  if (term.quantity != "kernel") return std::nullopt;
  return result->measurement() ? kernel_alone(*result) : *result;
}

std::string words_for(const Report& report, const Result& result) {
  const Job& job = result.job;
  const Plan& plan = report.plan;
  std::string words = job.level + " " + std::string(id_of(job.backend));
  if (!job.code.empty()) words += " " + file_word(job);
  if (plan.sizes.size() > 1) words += " size:" + std::to_string(job.input.size);
  if (job.threads && plan.threads.size() > 1) words += " threads:" + std::to_string(*job.threads);
  if (job.ranks && plan.ranks.size() > 1) words += " ranks:" + std::to_string(*job.ranks);
  if (job.block && plan.blocks.size() > 1) words += " block:" + job.block->text();
  const Options fixed = fixed_options(plan);
  for (const auto& [name, value] : job.all_options()) {
    if (!fixed.contains(name)) words += " " + name + ":" += value;
  }
  return words;
}

}  // namespace speedlab
