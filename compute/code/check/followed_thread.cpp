#include "compute/code/check/followed_thread.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/base/quantities.hpp"
#include "compute/code/call_grids.hpp"
#include "compute/code/check/emulator_notes.hpp"
#include "compute/code/check/note_words.hpp"
#include "compute/code/compare_outputs.hpp"

namespace speedlab {
namespace {

/// The name of the array that holds the first wrong cell, and that cell's position in it.
std::optional<std::pair<std::string, Index>> first_marked_cell(const ShownCall& call) {
  for (const Grid& grid : call.grids) {
    const Index row_step = grid.rows > 0 ? grid.columns : Grid::most_rows;
    Index position = grid.first_row * grid.columns + grid.first_column;
    for (const std::vector<Grid::Cell>& row : grid.cells) {
      const auto marked = std::ranges::find_if(
          row, [](const Grid::Cell& cell) { return cell.mark != Grid::Mark::none; });
      if (marked != row.end()) return std::pair(grid.name, position + (marked - row.begin()));
      position += row_step;
    }
  }
  return std::nullopt;
}

/// "256" or "32×32".
std::string launch_sides(const std::int32_t* sides) {
  const int count = sides[2] > 1 ? 3 : 1 + int{sides[1] > 1};
  return fmt::format("{}", fmt::join(sides, sides + count, "×"));
}

/// "5" or "1,0".
std::string typed_index(const std::array<int, 3>& index, int dimensions) {
  return fmt::format("{}", fmt::join(index.begin(), index.begin() + dimensions, ","));
}

int dimensions_of(const std::array<int, 3>& index, const std::int32_t* sides) {
  if (index[2] > 0 || sides[2] > 1) return 3;
  return index[1] > 0 || sides[1] > 1 ? 2 : 1;
}

class ThreadFollower {
 public:
  explicit ThreadFollower(const CheckTarget& target)
      : target_(target),
        workload_(*target.tools.workload()),
        case_(*target.scope.only),
        call_(workload_, case_.input, case_.units),
        lines_(target.program.file),
        context_{target.file, &workload_, lines_} {}

  /// It says in `remark` why it chose that thread.
  ThreadIndex choose(const std::optional<ShownCall>& call, std::string& remark) const {
    const auto wrong = call ? first_marked_cell(*call) : std::nullopt;
    if (!wrong) {
      remark = "There is no wrong cell to choose a thread by, so this is the first one.";
      return {};
    }
    const Slots& slots = call_.slots();
    const auto slot = std::ranges::find_if(
        slots, [&](const Slot& one) { return one.parameter->name == wrong->first; });
    const std::string cell = parameter_cell(*slot, wrong->second);
    const CheckedRun run = run_with(fmt::format("SPEEDLAB_FIND_WRITER={} {}", slot - slots.begin(),
                                                wrong->second * slot->parameter->type.bytes));
    const std::vector<worker::Observation> notes = notes_in(run.last_words);
    const auto writer =
        std::ranges::find(notes, worker::Event::writer, &worker::Observation::event);
    if (writer == notes.end() || run.end) {
      remark = fmt::format(
          "{} {}, so this is the first one.",
          run.end ? "The search ended before it found the thread that wrote" : "No thread wrote",
          cell);
      return {};
    }
    remark = fmt::format("It was the last {}to write {}, the first wrong cell.",
                         writer->numbers[2] != 0 ? "that was seen " : "", cell);
    return {std::to_array(writer->actor.block), std::to_array(writer->actor.thread)};
  }

  void follow(const ThreadIndex& index, FollowedThread& followed) const {
    const CheckedRun run = run_with(fmt::format(
        "SPEEDLAB_FOLLOW={} {}", fmt::join(index.block, " "), fmt::join(index.thread, " ")));
    worker::Observation summary;
    for (const worker::Observation& note : notes_in(run.last_words)) {
      if (note.event == worker::Event::followed) summary = note;
      if (note.event != worker::Event::step) continue;
      if (note.numbers[0] == std::ssize(followed.steps)) ++followed.gap;
      followed.steps.push_back(step_of(note));
    }
    followed.steps_left_out = std::max<Index>(summary.numbers[1] - std::ssize(followed.steps), 0);

    worker::Actor actor{
        .stack = {}, .act = {}, .is_thread = 1, .block = {}, .thread = {}, .rank = 0};
    std::ranges::copy(index.block, actor.block);
    std::ranges::copy(index.thread, actor.thread);
    summary.dimensions[0] = dimensions_of(index.block, summary.other.block);
    summary.dimensions[1] = dimensions_of(index.thread, summary.other.thread);
    followed.name = actor_name(actor, summary);
    followed.choice = typed_index(index.block, summary.dimensions[0]) + ":" +
                      typed_index(index.thread, summary.dimensions[1]);
    add_sentence(followed.remark, on_trail(summary, run));
  }

 private:
  [[nodiscard]] CheckedRun run_with(const std::string& variable) const {
    WorkerSetting setting = emulator_setting(target_);
    setting.environment.push_back(variable);
    return target_.run(setting);
  }

  static std::string on_trail(const worker::Observation& summary, const CheckedRun& run) {
    if (summary.other.is_thread == 0)
      return run.end ? "The call ended before any thread ran." : "The call launched no kernel.";
    if (summary.numbers[0] == 0) {
      return fmt::format(
          "No launch has such a thread. The first has a grid of {}, and blocks of {}.",
          launch_sides(summary.other.block), launch_sides(summary.other.thread));
    }
    if (summary.numbers[2] != 0) return "Its block ran too long to be followed to its end.";
    if (run.end) return "The call did not come to its end.";
    return summary.numbers[1] == 0 ? "It read and wrote no array." : "";
  }

  /// As the grids and the verdict name it.
  [[nodiscard]] std::string parameter_cell(const Slot& slot, Index position) const {
    return cell_name(slot, position, row_length_of(workload_, slot, case_.input.size));
  }

  [[nodiscard]] const Slot* slot_of(const worker::Array& array) const {
    const Slots& slots = call_.slots();
    return array.parameter >= 0 && array.parameter < std::ssize(slots) ? &slots[array.parameter]
                                                                       : nullptr;
  }

  /// The IR knows no signs, and a copied structure has no type there. So an array that is no
  /// parameter is taken to hold what a parameter like it does.
  [[nodiscard]] NumberType type_in(const worker::Observation& note) const {
    using worker::Content;
    auto content = static_cast<Content>(note.numbers[2]);
    const bool is_one_number = content != Content::unknown;
    if (!is_one_number) content = static_cast<Content>(note.array.shape.content);
    const auto fits = [&](NumberType type) {
      const bool is_floating = type.kind == NumberType::Kind::floating;
      return (is_one_number ? note.width == type.bytes : note.width % type.bytes == 0) &&
             (content == Content::unknown || is_floating == (content == Content::floating));
    };
    if (const Slot* own = slot_of(note.array); own != nullptr && fits(own->parameter->type))
      return own->parameter->type;
    for (const bool wants_whole : {true, false}) {
      for (const Parameter& parameter : workload_.parameters) {
        if (parameter.is_buffer() && fits(parameter.type) &&
            (!wants_whole || parameter.type.bytes == note.width))
          return parameter.type;
      }
    }
    for (const NumberType type :
         {type_of<int>, type_of<long long>, type_of<float>, type_of<double>, type_of<short>}) {
      if (fits(type)) return type;
    }
    return type_of<unsigned char>;
  }

  /// "2.5", or "(1, 2, 3, 4)" for a wider access.
  static std::string value_in(const worker::Observation& note, NumberType type, bool is_after) {
    constexpr int digits = 6;
    constexpr Index most_items = 4;
    const std::span<const std::byte> both = std::as_bytes(std::span(note.offsets));
    const std::span<const std::byte> bytes = both.subspan(is_after ? both.size() / 2 : 0);
    const Index items = note.width / type.bytes;
    std::vector<std::string> texts;
    texts.reserve(most_items + 1);
    for (Index item = 0; item < std::min(items, most_items); ++item)
      texts.push_back(item_text_at(type, bytes, item, digits));
    if (items > most_items) texts.emplace_back("…");
    return items == 1 ? texts.front() : fmt::format("({})", fmt::join(texts, ", "));
  }

  [[nodiscard]] ThreadStep step_of(const worker::Observation& note) const {
    using worker::StepEnd;
    Diagnostic place = context_.place_of(note.actor.stack);
    if (place.line == 0) place = context_.place_of(note.launch);  // A library's kernel.
    ThreadStep step{ThreadStep::Act::barrier, place.header, place.line, note.numbers[1]};
    const auto end = static_cast<StepEnd>(note.numbers[3]);
    if (end == StepEnd::barrier) return step;

    step.act = note.actor.act == worker::Act::read ? ThreadStep::Act::read : ThreadStep::Act::write;
    if (note.actor.act == worker::Act::atomic) step.act = ThreadStep::Act::update;
    if (note.array.space == worker::Space::none) {
      step.remark = "outside every array";
      return step;
    }
    const Slot* slot = slot_of(note.array);
    const NumberType type = type_in(note);
    step.array = context_.name_of(note.array);
    step.index = note.offset / (slot != nullptr ? slot->parameter->type : type).bytes;
    worker::Observation first_item = note;
    first_item.width = type.bytes;
    step.cell = slot != nullptr && end != StepEnd::outside ? parameter_cell(*slot, step.index)
                                                           : context_.cell_of(first_item);
    if (end == StepEnd::plain) {
      step.value = value_in(note, type, step.act != ThreadStep::Act::read);
      if (step.act == ThreadStep::Act::update) step.before = value_in(note, type, false);
    } else if (end == StepEnd::unset) {
      step.remark = "nothing has set it";
    } else {
      step.remark = end == StepEnd::outside ? "outside the array" : "misaligned";
    }
    return step;
  }

  const CheckTarget& target_;
  const WorkloadCode& workload_;
  const Case& case_;
  Call call_;  ///< For the shapes of its arrays.
  ProgramImage lines_;
  NoteContext context_;
};

}  // namespace

FollowedThread follow_thread(const CheckTarget& target, const std::optional<ThreadIndex>& thread,
                             const std::optional<ShownCall>& call) {
  const ThreadFollower follower(target);
  FollowedThread followed;
  follower.follow(thread ? *thread : follower.choose(call, followed.remark), followed);
  return followed;
}

}  // namespace speedlab
