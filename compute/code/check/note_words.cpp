#include "compute/code/check/note_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

using worker::Act;
using worker::Actor;
using worker::Event;
using worker::Observation;
using worker::Space;

std::string index_text(const std::int32_t* index, int dimensions) {
  if (dimensions <= 1) return std::to_string(index[0]);
  return fmt::format("({})", fmt::join(index, index + std::min(dimensions, 3), ", "));
}

const char* verb_of(Act act) {
  if (act == Act::atomic) return "updates";
  if (act == Act::touch) return "touches";
  return act == Act::read ? "reads" : "writes";
}

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(std::toupper(text[0]));
  return text;
}

constexpr const char* harmless_race =
    "The value that is written was there already, so the order does not matter with these data.";

class NoteWords {
 public:
  NoteWords(const Observation& note, const NoteContext& context)
      : note_(note),
        context_(context),
        place_(context.place_of(note.actor.stack)),
        other_line_(context.place_of(note.other.stack).line),
        array_(note.array.space == Space::none ? "" : context.name_of(note.array)) {}

  [[nodiscard]] Finding finding() const {
    auto [kind, message] = kind_and_message();
    Finding found{kind, place_.header, place_.line, other_line_, std::move(message)};
    if (note_.is_harmless != 0) found.severity = Severity::warning;
    if (note_.event == Event::race) found.collision = collision();
    return found;
  }

 private:
  [[nodiscard]] std::pair<FindingKind, std::string> kind_and_message() const {
    switch (note_.event) {
      case Event::race:
        return {FindingKind::race, race()};
      case Event::stream_race:
        return {FindingKind::race, stream_race()};
      case Event::narrow_scope:
        return {FindingKind::race,
                fmt::format("{}, which {} {} at line {}. An atomic that ends in _block is one only "
                            "within its block, so use the plain one.",
                            deed(), who(note_.other), verb_of(note_.other.act), other_line_)};
      case Event::unsynchronised:
        return {FindingKind::race,
                fmt::format("{} before the GPU has finished the work that line {} began. Call "
                            "cudaDeviceSynchronize() first.",
                            deed(), other_line_)};
      case Event::out_of_bounds:
        return {FindingKind::bounds, out_of_bounds()};
      case Event::bad_index:
        return {FindingKind::bounds,
                fmt::format("{} uses the index {} in an array of the type {}. Keep each "
                            "index below its own dimension, or make the array larger.",
                            capitalised(who(note_.actor)), group_digits(note_.numbers[0]),
                            text_in(note_))};
      case Event::misaligned:
        return {FindingKind::bounds,
                fmt::format("{} {} {} bytes at byte {} of {}, which is no multiple of {}. Cast a "
                            "pointer to a wider type only where it is aligned for that.",
                            capitalised(who(note_.actor)), verb_of(note_.actor.act), note_.width,
                            group_digits(note_.offset), array_, note_.width)};
      case Event::freed:
        return {FindingKind::bounds,
                fmt::format("{} uses {} after it was freed. Free it after its last use.",
                            capitalised(who(note_.actor)), array_)};
      case Event::unset:
        return {FindingKind::uninitialised, unset()};
      case Event::unset_copy:
        return {FindingKind::uninitialised, unset_copy()};
      case Event::barrier:
        return {FindingKind::barrier, barrier()};
      case Event::early_return:
        return {FindingKind::barrier, early_return()};
      case Event::warp_mask:
        return {FindingKind::barrier, warp_mask()};
      case Event::absent_lane:
        return {
            FindingKind::uninitialised,
            fmt::format(
                "{} takes a value from lane {}, which its warp lacks in a block of {} threads. "
                "That value may be anything. Make the block a multiple of 32, or do not use it.",
                capitalised(who(note_.actor)), note_.numbers[0], note_.numbers[1])};
      case Event::huge_allocation:
        return {
            FindingKind::pointer,
            note_.width < 0
                ? "This allocation fails, since its size is negative. An int may have overflowed."
                : fmt::format("This allocation fails, since no GPU has {}.",
                              format_bytes(note_.width))};
      case Event::launch:
        return {FindingKind::launch, launch()};
      default:
        return {FindingKind::pointer, pointer()};
    }
  }

  [[nodiscard]] std::string who(const Actor& actor) const { return actor_name(actor, note_); }
  [[nodiscard]] std::string cell() const { return context_.cell_of(note_); }

  /// "Thread 3 of block 0 reads a[7]".
  [[nodiscard]] std::string deed() const {
    return fmt::format("{} {} {}", capitalised(who(note_.actor)), verb_of(note_.actor.act), cell());
  }

  [[nodiscard]] bool is_same_block() const {
    return std::ranges::equal(note_.actor.block, note_.other.block);
  }

  [[nodiscard]] bool is_same_warp() const {
    return is_same_block() &&
           note_.actor.rank / worker::warp_lanes == note_.other.rank / worker::warp_lanes;
  }

  [[nodiscard]] const char* race_advice() const {
    const Act one = note_.actor.act;
    const Act other = note_.other.act;
    if (one == Act::atomic || other == Act::atomic) {
      return "An atomic is safe only among other atomics. Make the plain access atomic too, as "
             "with "
             "atomicExch, or keep the two apart: by __syncthreads() within a block, and between "
             "blocks by "
             "another launch or a cudaMemset.";
    }
    if (note_.numbers[0] != 0) {
      return "A flag or a lock hands data over only if __threadfence() comes between writing the "
             "data and setting the flag. __threadfence_block() serves only its own block.";
    }
    const bool is_one_cell = std::ranges::count(context_.warp_of(note_).offsets, note_.offset) > 1;
    if (one == Act::write && other == Act::write)
      return "Give each thread a place of its own, or combine their values with an atomic.";
    if (place_.line == other_line_ && (is_one_cell || note_.array.bytes == note_.width))
      return "If they all update it, use an atomic, such as atomicAdd.";
    if (!is_same_block()) {
      return "Blocks cannot wait for each other. Use an atomic, write to a second array, or split "
             "the work into two launches.";
    }
    if (place_.line == other_line_ && note_.array.space != Space::shared) {
      return "If they all update it, use an atomic. If one needs the other's old value, write to a "
             "second array: a barrier would order only the threads of one block.";
    }
    if (place_.line == other_line_) {
      return "If they all update it, use an atomic. If one needs the other's value, put a barrier "
             "between the read and the write, and between steps: __syncthreads(), or __syncwarp() "
             "where only one warp gets here.";
    }
    return is_same_warp() ? "Put __syncthreads() between the two, or __syncwarp() where only one "
                            "warp gets here: even its threads need not run in step."
                          : "Put __syncthreads() between the two.";
  }

  [[nodiscard]] std::string race() const {
    return fmt::format(
        "{}, which {} {} {}, and nothing says which comes first. {}", deed(), who(note_.other),
        verb_of(note_.other.act),
        other_line_ == place_.line ? "on this same line" : fmt::format("at line {}", other_line_),
        note_.is_harmless != 0 ? harmless_race : race_advice());
  }

  [[nodiscard]] std::string stream_race() const {
    const std::string act =
        note_.actor.is_thread != 0
            ? deed()
            : fmt::format("This {} {} {}", text_in(note_), verb_of(note_.actor.act), array_);
    return fmt::format(
        "{}, which {} in another stream {} at line {}, and nothing says which comes first. {}", act,
        note_.other.is_thread != 0 ? "a kernel" : "a copy", verb_of(note_.other.act), other_line_,
        note_.is_harmless != 0
            ? harmless_race
            : "Put both in one stream, or make this one wait with cudaEventRecord and "
              "cudaStreamWaitEvent.");
  }

  [[nodiscard]] Collision collision() const {
    const auto lane_of = [](const Actor& actor) { return actor.rank & (worker::warp_lanes - 1); };
    Collision both{cell(),
                   {who(note_.other), verb_of(note_.other.act), other_line_,
                    is_same_warp() ? lane_of(note_.other) : -1},
                   {who(note_.actor), verb_of(note_.actor.act), place_.line, lane_of(note_.actor)},
                   context_.warp_of(note_)};
    both.warp.offsets[both.second.lane] = note_.offset;
    return both;
  }

  [[nodiscard]] std::string out_of_bounds() const {
    const Index bytes = note_.array.bytes;
    if (note_.text[0] != '\0') {
      return fmt::format(
          "{} {} {} bytes from byte {} of {} on, which has only {}. Allocate and "
          "copy the same size: the count of items times sizeof one.",
          text_in(note_), verb_of(note_.actor.act), group_digits(note_.width),
          group_digits(note_.offset), array_.empty() ? "the host's array" : array_,
          group_digits(bytes));
    }
    const char* advice =
        "The last blocks have threads to spare, so test each index against its own limit, such as "
        "i < n or row < rows. Then check the index and the allocation's size.";
    if (note_.array.space == Space::shared) {
      advice = note_.array.symbol[0] != '\0'
                   ? "Make it as large as the block needs, and index it by threadIdx."
                   : "The third value in <<< >>> gives its size, in bytes.";
    }
    if (note_.offset < 0) advice = "Treat the first item, row or column apart.";
    return fmt::format(
        "{}, {} its {} ({} bytes). {}", deed(), note_.offset < 0 ? "before" : "beyond",
        count_of(bytes / std::max<Index>(note_.width, 1), "item"), group_digits(bytes), advice);
  }

  [[nodiscard]] std::string unset() const {
    const char* advice = "New memory is not zero: set it with cudaMemset, or copy all of it in.";
    if (note_.array.parameter >= 0)
      advice = "An output does not start at zero, so set it before adding to it.";
    if (note_.array.space == Space::shared)
      advice = "Shared memory does not start at zero. Let threads without data store a zero.";
    if (note_.is_harmless != 0) advice = "The host never reads what comes of it.";
    return fmt::format("{}, which nothing has set. {}", deed(), advice);
  }

  [[nodiscard]] std::string unset_copy() const {
    if (note_.numbers[0] != 0) {
      return fmt::format(
          "It copies {} back, which nothing has set. Check that the kernel writes "
          "this very array, and that the copy comes after it.",
          array_);
    }
    return fmt::format(
        "It copies {} back, which nothing has set, and line {} reads that. Check "
        "that the grid covers every item: round the number of blocks up.",
        cell(), other_line_);
  }

  [[nodiscard]] std::string barrier() const {
    return fmt::format(
        "Only {} of {} threads reach this __syncthreads(): {} {}. All of a block must reach the "
        "same one, so take it out of the condition.",
        note_.numbers[0], note_.numbers[1], who(note_.other),
        other_line_ > 0 ? fmt::format("waits at line {}", other_line_) : "has ended without it");
  }

  [[nodiscard]] std::string early_return() const {
    return fmt::format(
        "Only {} of {} threads reach this __syncthreads(), since {} has returned. CUDA counts it "
        "as arrived, but it does no more of the block's shared work. It is safer to guard the work "
        "than to return early.",
        note_.numbers[0], note_.numbers[1], who(note_.other));
  }

  [[nodiscard]] std::string warp_mask() const {
    const auto mask = static_cast<std::uint32_t>(note_.numbers[0]);
    if (note_.other.rank == note_.actor.rank) {
      return fmt::format(
          "{} takes part, but the mask {:#x} leaves it out. Name every lane that "
          "takes part.",
          capitalised(who(note_.actor)), mask);
    }
    return fmt::format(
        "The mask {:#x} names {}, which never comes here. Let the whole warp take "
        "part, those without data with a zero, or make the mask with __ballot_sync.",
        mask, who(note_.other));
  }

  [[nodiscard]] std::string launch() const {
    const std::int64_t* sizes = note_.numbers;
    const std::string limit = text_in(note_);
    const auto shape = [](const std::int64_t* size) {
      return fmt::format("{}",
                         fmt::join(size, size + (size[2] == 1 ? 1 + int{size[1] != 1} : 3), "×"));
    };
    std::string why = fmt::format(
        "its grid is {} blocks. A grid may be 65,535 high and deep, and "
        "2,147,483,647 wide.",
        shape(sizes));
    if (limit == "empty grid") {
      why = "its grid has no block. Round up, as in (n + threads - 1) / threads.";
    } else if (limit == "empty block" || limit == "block") {
      why = fmt::format(
          "its block is {} threads. A block has 1 to 1,024, and is at most 64 deep. "
          "The number of blocks comes first in <<< >>>.",
          shape(sizes + 3));
    } else if (limit == "bounds") {
      why = fmt::format("its block is {} threads, and the kernel's __launch_bounds__ allows {}.",
                        shape(sizes + 3), note_.width);
    } else if (limit == "shared") {
      why = fmt::format(
          "a block asks for {} bytes of shared memory, and this kernel may have {}. Use a smaller "
          "tile, or ask for more with cudaFuncSetAttribute.",
          group_digits(sizes[6]), group_digits(note_.width));
    } else if (limit == "cooperative") {
      return "A whole grid can wait only if it was started with cudaLaunchCooperativeKernel.";
    }
    return "CUDA refuses this launch, and the kernel never runs: " + why;
  }

  [[nodiscard]] std::string pointer() const {
    const std::string subject = capitalised(who(note_.actor));
    const char* verb = verb_of(note_.actor.act);
    switch (note_.event) {
      case Event::host_pointer:
        return fmt::format(
            "{} {} the host's memory, which a kernel cannot reach. Pass a pointer "
            "from cudaMalloc, and copy the data there.",
            subject, verb);
      case Event::device_pointer:
        return fmt::format(
            "{}, which is on the GPU. Copy it with {}, or let a kernel do this.", deed(),
            note_.array.symbol[0] != '\0' ? "cudaMemcpyToSymbol or cudaMemcpyFromSymbol"
                                          : "cudaMemcpy");
      case Event::constant_write:
        return deed() + ", which is __constant__. Only the host may set it.";
      case Event::bad_copy:
        if (note_.array.parameter >= 0 && !array_.empty())
          return "solve's pointers, such as " + array_ +
                 ", are on the GPU already. Leave the copies out.";
        return fmt::format(
            "The {} of this {} is {}. The target comes first, and then the source; "
            "the direction must match them.",
            note_.actor.act == Act::write ? "target" : "source", text_in(note_),
            array_.empty() ? "no memory of the GPU's, or is null"
                           : array_ + ", which is on the GPU and not on the host");
      case Event::bad_symbol:
        return fmt::format(
            "{} is not given a __device__ or __constant__ variable. Pass the variable itself, with "
            "no & and no quotes.",
            text_in(note_));
      case Event::bad_free:
        if (note_.text[0] == '\0')
          return "solve frees " + array_ + ", which is Speedlab's to free.";
        return fmt::format(
            "{} is given {}. Free each allocation once, with the call that matches it.",
            text_in(note_),
            note_.numbers[0] != 0 ? array_ + " a second time"
                                  : "a pointer that is not its own to free");
      default:
        if (note_.text[0] != '\0')
          return subject + " uses an atomic on a local variable. It needs global or shared memory.";
        return fmt::format(
            "{} {} {}. Allocate it with cudaMalloc before the launch, and check the "
            "index.",
            subject, verb,
            note_.offset >> 24 == 0 ? "through a null pointer"
                                    : "an address that belongs to no array");
    }
  }

  const Observation& note_;
  const NoteContext& context_;
  Diagnostic place_;
  int other_line_;
  std::string array_;
};

}  // namespace

std::string actor_name(const Actor& actor, const Observation& note) {
  if (actor.is_thread == 0) return "the host";
  return fmt::format("thread {} of block {}", index_text(actor.thread, note.dimensions[1]),
                     index_text(actor.block, note.dimensions[0]));
}

std::string text_in(const Observation& note) {
  return one_line(as_utf8({note.text, strnlen(note.text, sizeof note.text)}));
}

Finding finding_of(const Observation& note, const NoteContext& context) {
  return NoteWords(note, context).finding();
}

}  // namespace speedlab
