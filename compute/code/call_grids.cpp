#include "compute/code/call_grids.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "compute/backends/solve_arguments.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/compare_outputs.hpp"
#include "compute/model/verdict.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

constexpr Index grid_side = Grid::most_rows;
constexpr Index most_line_items = 5 * grid_side;  // So that a warp and a bit are seen whole.
constexpr int usual_grid_digits = 4;

/// Where a stretch of `length` begins that holds `focus`: at 0 if it can, and else well before it.
Index stretch_start(Index focus, Index length, Index all) {
  return focus < length ? 0 : std::min(focus - length / 2 + 1, all - length);
}

/// The positions of the items in a grid's window, row by row. It sets where that window begins.
std::vector<std::vector<Index>> place_window(Grid& grid, Index focus) {
  std::vector<std::vector<Index>> positions;
  if (grid.rows == 0) {
    const Index lines = divide_up(grid.columns, grid_side);
    grid.first_column =
        grid_side * stretch_start(focus / grid_side, most_line_items / grid_side, lines);
    const Index end = std::min(grid.first_column + most_line_items, grid.columns);
    for (Index item = grid.first_column; item < end; ++item) {
      if (item % grid_side == 0) positions.emplace_back();
      positions.back().push_back(item);
    }
    return positions;
  }
  grid.first_row = stretch_start(focus / grid.columns, grid_side, grid.rows);
  grid.first_column = stretch_start(focus % grid.columns, grid_side, grid.columns);
  for (Index row = grid.first_row; row < std::min(grid.first_row + grid_side, grid.rows); ++row) {
    std::vector<Index>& line = positions.emplace_back();
    for (Index column = 0; column < std::min(grid_side, grid.columns); ++column)
      line.push_back(row * grid.columns + grid.first_column + column);
  }
  return positions;
}

/// One output beside the reference's.
class ComparedOutput {
 public:
  /// `forced` is a cell that a judge has found wrong, however near it is to the reference's.
  ComparedOutput(const Slot& got, const Slot& wanted, double tolerance, std::optional<Index> forced)
      : got_(got), is_right_(item_test_of(got, wanted, tolerance)), first_(forced) {
    for (Index position = 0; position < got.items(); ++position) {
      if (!is_wrong(position)) continue;
      if (!first_) first_ = position;
      ++wrong_;
      unset_ += holds_poison(got, position) ? 1 : 0;
    }
    // One wrong byte in 256 is the poison by chance.
    if (got.parameter->type.bytes == 1 && 16 * unset_ < wrong_) unset_ = 0;
  }

  [[nodiscard]] const std::optional<Index>& first_wrong() const { return first_; }

  [[nodiscard]] Grid::Mark mark_at(Index position) const {
    if (!is_wrong(position)) return Grid::Mark::none;
    return unset_ > 0 && holds_poison(got_, position) ? Grid::Mark::unwritten : Grid::Mark::wrong;
  }

  [[nodiscard]] std::string tally(bool may_round) const {
    if (wrong_ == 0 || got_.items() == 1) return "";
    const std::string cells = fmt::format("{} of the {} cells of {}", group_digits(wrong_),
                                          group_digits(got_.items()), got_.parameter->name);
    const char* verb = wrong_ == 1 ? "is" : "are";
    if (unset_ == wrong_) return fmt::format("It never set {}.", cells);
    const std::string unset =
        unset_ > 0 ? fmt::format(" It never set {} of them.", group_digits(unset_)) : "";
    if (!may_round) return fmt::format("{} {} wrong.{}", cells, verb, unset);
    return fmt::format("{} {} unlike the textbook code's.{}{}", cells, verb, unset,
                       wrong_ > 1 && got_.parameter->type.kind == NumberType::Kind::floating
                           ? " Rounding may explain some."
                           : "");
  }

 private:
  [[nodiscard]] bool is_wrong(Index position) const {
    return position == first_ || !is_right_(position);
  }

  const Slot& got_;
  std::function<bool(Index)> is_right_;
  std::optional<Index> first_;
  Index wrong_ = 0;
  Index unset_ = 0;
};

class GridCutter {
 public:
  GridCutter(const WorkloadCode& workload, Index size) : workload_(workload), size_(size) {}

  /// Of the output that the window follows. An input of its shape gets the same window.
  void follow(const Slot& output, Index position) {
    followed_ = &output;
    focus_ = position;
  }

  [[nodiscard]] Grid input(const Slot& slot) const {
    Index focus = followed_ != nullptr && followed_->items() == slot.items() ? focus_ : 0;
    if (workload_.transposes && focus > 0) {
      const Index width = row_length_of(workload_, *followed_, size_);
      focus = focus % width * size_ + focus / width;
    }
    return cut(slot, Grid::Content::input, focus, [&](Index position) {
      return Grid::Cell{
          item_text_at(slot.parameter->type, slot.input, position, usual_grid_digits)};
    });
  }

  /// With as many digits as it takes to tell each wrong cell from the wanted one.
  [[nodiscard]] std::array<Grid, 2> output(const Slot& got, const Slot& wanted,
                                           const ComparedOutput* compared) const {
    const NumberType type = got.parameter->type;
    const Index focus = compared != nullptr ? compared->first_wrong().value_or(0) : 0;
    for (int digits = usual_grid_digits;; ++digits) {
      bool is_clear = true;
      const auto wanted_text = [&](Index position) {
        return item_text_at(type, wanted.output, position, digits);
      };
      Grid own = cut(got, Grid::Content::got, focus, [&](Index position) {
        Grid::Cell cell{item_text_at(type, got.output, position, digits),
                        compared != nullptr ? compared->mark_at(position) : Grid::Mark::none};
        if (cell.mark == Grid::Mark::unwritten) cell.text = "?";
        if (cell.mark == Grid::Mark::wrong && cell.text == wanted_text(position)) is_clear = false;
        return cell;
      });
      if (!is_clear && digits < std::numeric_limits<double>::max_digits10) continue;
      return {std::move(own), cut(got, Grid::Content::wanted, focus, [&](Index position) {
                return Grid::Cell{wanted_text(position)};
              })};
    }
  }

 private:
  [[nodiscard]] Grid cut(const Slot& slot, Grid::Content content, Index focus,
                         const std::function<Grid::Cell(Index)>& cell_at) const {
    const Index width = row_length_of(workload_, slot, size_);
    Grid grid{slot.parameter->name, content, width > 0 ? slot.items() / width : 0,
              width > 0 ? width : slot.items()};
    for (const std::vector<Index>& positions : place_window(grid, focus))
      std::ranges::transform(positions, std::back_inserter(grid.cells.emplace_back()), cell_at);
    return grid;
  }

  const WorkloadCode& workload_;
  Index size_;
  const Slot* followed_ = nullptr;
  Index focus_ = 0;
};

bool is_shown_as_grid(const Slot& slot) {
  const Parameter& parameter = *slot.parameter;
  return !parameter.is_spare && !parameter.is_private && parameter.fields.empty();
}

/// Works out only the rows near the wrong cell. The others are taken to be right.
void solve_rows_round(const WorkloadCode& workload, const Problem& problem, const Slots& got,
                      const Slots& wanted, Index row) {
  std::vector<void*> buffers;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const Slot& slot = wanted[index];
    std::ranges::copy(got[index].output, slot.output.begin());
    if (slot.parameter->is_buffer())
      buffers.push_back(slot.output.empty() ? slot.input.data() : slot.output.data());
  }
  SolveArguments arguments(problem, buffers);
  const Index first = stretch_start(row, grid_side, arguments.units());
  workload.find_code(textbook_level, Backend::serial)
      ->plain->call(arguments.portion({first, std::min(first + grid_side, arguments.units())}));
}

}  // namespace

std::string size_call_label(Index size) { return "size " + group_digits(size); }

Index row_length_of(const WorkloadCode& workload, const Slot& slot, Index size) {
  if (slot.columns > 0) return slot.columns;
  if (workload.size.shape != Shape::square || !is_matrix(slot, size)) return 0;
  return workload.transposes && slot.parameter->is_output() ? slot.items() / size : size;
}

bool is_quick_to_solve(const WorkloadCode& workload, const Input& input) {
  constexpr double most_operations = 2.5e9;
  constexpr Index most_uncounted_items = Index{1} << 21;
  if (3 * workload.buffer_bytes(input.size, input.options) > free_memory().bytes) return false;
  // A lab's reference runs in a worker, which a cancel ends.
  const VariantCode* textbook = workload.find_code(textbook_level, Backend::serial);
  if (textbook == nullptr || textbook->plain == nullptr) return true;
  const std::optional<Effort>& effort = workload.find_level(textbook_level)->effort;
  return effort ? effort->operations.at(input) <= most_operations
                : workload.size.items(input.size) <= most_uncounted_items;
}

void add_grids(const Oracle& oracle, const Slots& got, const Slots& wanted, Index size,
               const Judgement& judgement, ShownCall& call) {
  // Where a judge allows for rounding, the reference's is only one of the right answers.
  constexpr double usual_rounding = 1e-4;
  const bool may_round = oracle.workload->make_call_judge != nullptr;
  std::optional<Index> judged;
  if (may_round && judgement.wrong_cell)
    judged = judgement.wrong_cell->row * size + judgement.wrong_cell->column;

  GridCutter cutter(*oracle.workload, size);
  std::vector<Grid> outputs;
  bool has_focus = false;
  for (std::size_t index = 0; index < got.size(); ++index) {
    const Slot& slot = got[index];
    if (!slot.parameter->is_result() || slot.output.empty() || !is_shown_as_grid(slot)) continue;
    std::optional<ComparedOutput> compared;
    // Under a lab's own judge, a cell that differs from the reference's may be right.
    if (!judgement.correct && !oracle.judge) {
      compared.emplace(slot, wanted[index], may_round ? usual_rounding : oracle.tolerance,
                       std::exchange(judged, std::nullopt));
      add_sentence(call.tally, compared->tally(may_round));
      if (compared->first_wrong() && !std::exchange(has_focus, true))
        cutter.follow(slot, *compared->first_wrong());
    }
    std::ranges::move(cutter.output(slot, wanted[index], compared ? &*compared : nullptr),
                      std::back_inserter(outputs));
  }
  for (const Slot& slot : got) {
    if (!slot.input.empty() && is_shown_as_grid(slot)) call.grids.push_back(cutter.input(slot));
  }
  std::ranges::move(outputs, std::back_inserter(call.grids));
}

ShownCall shown_call_of(const Oracle& oracle, const Problem& problem, const Judgement& judgement) {
  const WorkloadCode& workload = *oracle.workload;
  const Index size = problem.input().size;
  const bool is_quick = is_quick_to_solve(workload, problem.input());
  ShownCall call{size_call_label(size), is_quick ? std::to_string(size) : ""};
  const bool has_rows = judgement.wrong_cell && workload.portions == Portions::any &&
                        workload.buffer_bytes(size) < free_memory().bytes;
  if (judgement.correct || (!is_quick && !has_rows)) return call;

  const Slots got = slots_of(problem);
  const Call wanted(got);
  if (is_quick) {
    oracle.solve(wanted.slots());
  } else {
    solve_rows_round(workload, problem, got, wanted.slots(), judgement.wrong_cell->row);
  }
  add_grids(oracle, got, wanted.slots(), size, judgement, call);
  if (!is_quick) call.tally.clear();
  return call;
}

}  // namespace speedlab
