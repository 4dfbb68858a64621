#include "compute/analysis/data_sheet.hpp"

#include <fmt/format.h>

#include <set>

#include "compute/analysis/call_words.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// The result itself if it is wrong, and otherwise the first right one on its input, if any.
const Result* answering_for(const Report& report, const Result& result) {
  if (result.status() == Status::wrong) return &result;
  const auto found = std::ranges::find_if(report.results, [&](const Result& other) {
    return other.job.input == result.job.input &&
           (other.status() == Status::passed || other.status() == Status::lucky);
  });
  return found == report.results.end() ? nullptr : &*found;
}

std::string answer_sentence(const Workload& workload, const Result* result) {
  if (result == nullptr) return workload.description + " · A run fills in the numbers.";
  // Code that fails only at another size has no answer at this one.
  std::string sentence = workload.description + " ·";
  if (!result->answer.empty())
    sentence += fmt::format(" {}: {}.", workload.answer_title, group_digits(result->answer));
  if (result->status() != Status::wrong) return sentence;
  return fmt::format("{} Test FAILED for {}, {}. {}", sentence,
                     level_title(workload, result->job.level), runs_on_label(*result),
                     result->message);
}

}  // namespace

std::string GridCover::text() const {
  const std::string grid =
      block.shaped ? group_digits(grid_columns()) + " × " + group_digits(grid_rows()) + " blocks"
                   : count_of(grid_columns(), "block");
  const std::string start = fmt::format("{} of {} {} {} for {}", grid, block.text("×"),
                                        !block.shaped && grid_columns() == 1 ? "starts" : "start",
                                        count_of(threads(), "thread"),
                                        count_of(columns * rows, block.shaped ? "cell" : "item"));
  if (idle_threads() == 0) return start + ": none is idle.";
  return fmt::format("{}: {} at the edge {} idle.", start, group_digits(idle_threads()),
                     idle_threads() == 1 ? "is" : "are");
}

std::vector<const Result*> results_with_sheets(const Report& report) {
  std::vector<const Result*> chosen;
  for (const Point& point : points_of(report)) {
    const std::size_t before = chosen.size();
    std::set<Block> blocks;
    const bool is_drawn = std::ranges::any_of(
        point.results, [](const Result* one) { return !one->pictures.empty(); });
    for (const Result* result : point.results) {
      if (result->status() == Status::wrong ||
          (result->job.block && !is_drawn && blocks.insert(*result->job.block).second)) {
        chosen.push_back(result);
      }
    }
    const auto right = std::ranges::find_if(point.results, [](const Result* one) {
      return one->status() != Status::wrong && !one->pictures.empty();
    });
    if (right != point.results.end()) chosen.push_back(*right);
    if (chosen.size() == before) chosen.push_back(point.results.front());
  }
  std::ranges::stable_partition(chosen,
                                [](const Result* one) { return one->status() == Status::wrong; });
  return chosen;
}

DataSheet data_sheet(const Report& report, const Result& result) {
  const Workload& workload = report.workload;
  const Input& input = result.job.input;
  const Block block = result.job.block.value_or(report.plan.blocks.front());
  const Result* answering = answering_for(report, result);
  return {{problem_title(workload, input.size),
           report.plan.image ? "image: " + report.plan.image->title : options_label(input.options),
           origin_label(report)},
          answer_sentence(workload, answering),
          answering != nullptr ? answering->excerpts : std::vector<Excerpt>(),
          input.size,
          workload.size.shape == Shape::square
              ? GridCover{input.size, input.size, block.squared()}
              : GridCover{workload.size.items(input.size), 1, block.flattened()},
          answering != nullptr ? answering->pictures : std::vector<Picture>(),
          {},
          result.failing_call ? result.failing_call->grids : std::vector<Grid>()};
}

DataSheet thread_sheet(const Report& report, const Result& result) {
  DataSheet sheet = data_sheet(report, result);
  sheet.answer = fmt::format(
      "{} took {}. Each row has the colour of the thread that drew it in one execution.",
      variant_label(report, result), format_duration(result.measurement().value().time.median));
  sheet.row_threads = result.row_threads;
  return sheet;
}

Grid grid_of(const Excerpt& excerpt, Index size) {
  Grid grid{excerpt.name, Grid::Content::input, size,
            size,         excerpt.first_row,    excerpt.first_column};
  for (const std::vector<Index>& row : excerpt.rows) {
    std::vector<Grid::Cell>& cells = grid.cells.emplace_back();
    for (const Index value : row) cells.push_back({std::to_string(value)});
  }
  if (const std::optional<WrongCell>& wrong = excerpt.wrong) {
    grid.cells.at(wrong->row - excerpt.first_row).at(wrong->column - excerpt.first_column).mark =
        Grid::Mark::wrong;
  }
  return grid;
}

std::string excerpt_title(const Excerpt& excerpt, Index size) {
  const Index last = std::ssize(excerpt.rows) - 1;
  if (last + 1 == size) return excerpt.name;
  return fmt::format("{}, rows {} to {} and columns {} to {}", excerpt.name, excerpt.first_row,
                     excerpt.first_row + last, excerpt.first_column, excerpt.first_column + last);
}

std::string data_text(const Report& report) {
  const Workload& workload = report.workload;
  std::string text;
  for (const Point& point : points_of(report)) {
    bool right_one_shown = false;
    for (const Result* result : point.results) {
      if (result->answer.empty()) continue;
      if (result->status() != Status::wrong && std::exchange(right_one_shown, true)) continue;
      text += fmt::format("\n{}\n{}\n", input_label(workload, point.input),
                          answer_sentence(workload, result));
      for (const Excerpt& part : result->excerpts)
        text += "\n" +
                grid_text(grid_of(part, point.input.size), excerpt_title(part, point.input.size));
    }
  }
  return text;
}

}  // namespace speedlab
