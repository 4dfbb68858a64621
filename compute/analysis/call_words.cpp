#include "compute/analysis/call_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "compute/base/quantities.hpp"
#include "compute/formats/table.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {
namespace {

std::vector<std::string> lines_in_text(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::size_t widest_line(const std::vector<std::string>& lines) {
  std::size_t widest = 0;
  for (const std::string& line : lines) widest = std::max(widest, width_in_terminal(line));
  return widest;
}

/// Side by side, or else one below the other. A blank line follows each row of them.
std::string laid_out(const std::vector<std::string>& blocks) {
  constexpr std::size_t terminal_width = 100;
  constexpr std::size_t gap = 4;
  std::string text;
  std::vector<std::string> row;
  const auto end_row = [&] {
    for (const std::string& line : row) text += "  " + line + "\n";
    if (!std::exchange(row, {}).empty()) text += "\n";
  };
  for (const std::string& block : blocks) {
    const std::vector<std::string> lines = lines_in_text(block);
    if (widest_line(row) + gap + widest_line(lines) > terminal_width) end_row();
    const std::size_t left = row.empty() ? 0 : widest_line(row) + gap;
    row.resize(std::max(row.size(), lines.size()));
    for (std::size_t at = 0; at < lines.size(); ++at)
      row[at] += std::string(left - width_in_terminal(row[at]), ' ') + lines[at];
  }
  end_row();
  return text;
}

StepRow row_of_step(const ThreadStep& step) {
  constexpr std::array verbs{"reads", "writes", "updates", "waits"};
  StepRow row{step.header, step.line, verbs.at(static_cast<std::size_t>(step.act)), step.cell};
  if (step.act == ThreadStep::Act::barrier) row.cell = "at a barrier";
  if (!step.array.empty()) row.index = std::to_string(step.index);
  row.value = step.before.empty() ? step.value : step.before + " → " + step.value;
  row.is_faulty = !step.remark.empty();
  if (row.is_faulty) row.value = step.remark;
  return row;
}

}  // namespace

std::string grid_title(const Grid& grid) {
  constexpr std::array endings{", given", ", got", ", wanted"};
  return grid.name + endings.at(static_cast<std::size_t>(grid.content));
}

std::string grid_extent(const Grid& grid) {
  Index shown = 0;
  for (const std::vector<Grid::Cell>& row : grid.cells) shown += std::ssize(row);
  if (grid.rows == 0) return shown < grid.columns ? "part of " + group_digits(grid.columns) : "";
  if (std::ssize(grid.cells) == grid.rows && shown / grid.rows == grid.columns) return "";
  return fmt::format("part of {} × {}", group_digits(grid.rows), group_digits(grid.columns));
}

std::string column_heading(const Grid& grid, Index column) {
  if (grid.rows == 0 && grid.cells.size() > 1) return fmt::format("+{}", column);
  return fmt::format("[{}]", grid.first_column + column);
}

std::string row_heading(const Grid& grid, Index row) {
  if (grid.rows > 0) return fmt::format("[{}]", grid.first_row + row);
  return grid.cells.size() > 1 ? fmt::format("[{}]", grid.first_column + row * Grid::most_rows)
                               : "";
}

std::string call_headline(const ShownCall& call) {
  std::string text =
      fmt::format("The answer at {} is {}.", call.label, call.is_right ? "right" : "wrong");
  add_sentence(text, call.tally);
  return text;
}

bool has_mark(const ShownCall& call, Grid::Mark mark) {
  return std::ranges::any_of(call.grids, [&](const Grid& grid) {
    return std::ranges::any_of(grid.cells, [&](const std::vector<Grid::Cell>& row) {
      return std::ranges::count(row, mark, &Grid::Cell::mark) > 0;
    });
  });
}

std::string grid_text(const Grid& grid, const std::string& title) {
  const std::size_t columns = grid.cells.front().size();
  Table table{{{"", Align::right}}, {}};
  for (std::size_t column = 0; column < columns; ++column)
    table.columns.push_back({column_heading(grid, static_cast<Index>(column)), Align::right});
  for (const std::vector<Grid::Cell>& row : grid.cells) {
    const std::string heading = row_heading(grid, std::ssize(table.rows));
    std::vector<std::string>& texts = table.rows.emplace_back(1, heading);
    for (const Grid::Cell& cell : row)
      texts.push_back((cell.mark == Grid::Mark::wrong ? "*" : "") + cell.text);
    texts.resize(columns + 1);
  }
  return title + "\n" + to_text(table);
}

std::string call_text(const ShownCall& call) {
  if (call.grids.empty()) return "";
  std::string text = call_headline(call);
  if (has_mark(call, Grid::Mark::wrong)) text += " * marks a wrong cell.";
  if (has_mark(call, Grid::Mark::unwritten)) text += " ? marks a cell that was never set.";
  text += "\n\n";
  // An output stands beside what was wanted of it, below the inputs.
  std::vector<std::string> blocks;
  for (const Grid& grid : call.grids) {
    if (grid.content == Grid::Content::got) text += laid_out(std::exchange(blocks, {}));
    const std::string extent = grid_extent(grid);
    blocks.push_back(
        grid_text(grid, grid_title(grid) + (extent.empty() ? "" : " (" + extent + ")")));
  }
  return text + laid_out(blocks);
}

std::string prints_text(const Printed& printed) {
  std::string text;
  for (const Printed::Part& part : printed.parts) {
    if (!part.call.empty())
      text += fmt::format("  {}{}\n", part.call, part.has_failed ? ", where it failed" : "");
    for (const std::string& line : lines_in_text(part.text)) text += "  | " + line + "\n";
  }
  if (printed.calls_left_out > 0) {
    text += fmt::format("  The prints of {} are left out.\n",
                        count_of(printed.calls_left_out, "more call"));
  }
  return text;
}

std::vector<StepRow> step_rows(const FollowedThread& thread) {
  std::vector<StepRow> rows;
  const bool has_launches = !thread.steps.empty() && thread.steps.back().launch > 1;
  Index launch = 0;
  for (Index at = 0; at < std::ssize(thread.steps); ++at) {
    const ThreadStep& step = thread.steps[at];
    if (at == thread.gap && thread.steps_left_out > 0)
      rows.push_back({.cell = count_of(thread.steps_left_out, "step") + " left out"});
    if (std::exchange(launch, step.launch) != step.launch && has_launches)
      rows.push_back({.cell = "Launch " + group_digits(launch)});
    rows.push_back(row_of_step(step));
  }
  return rows;
}

std::string thread_headline(const FollowedThread& thread) {
  std::string text = fmt::format("This is {}, as the checker ran it on the CPU.", thread.name);
  add_sentence(text, thread.remark);
  return text;
}

std::string thread_text(const FollowedThread& thread) {
  Table table{{{"Line", Align::right}, {"It"}, {"Cell"}, {"Index", Align::right}, {"Value"}}, {}};
  for (const StepRow& row : step_rows(thread)) {
    const std::string file = row.header.empty() ? "" : row.header + ":";
    table.rows.push_back({row.line > 0 ? file + std::to_string(row.line) : "", row.act, row.cell,
                          row.index, row.value});
  }
  return thread_headline(thread) + "\n\n" + (table.rows.empty() ? "" : laid_out({to_text(table)}));
}

}  // namespace speedlab
