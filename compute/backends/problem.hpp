#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/model/excerpt.hpp"
#include "compute/model/picture.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

struct Judgement {
  bool correct = false;
  std::string answer;
  std::string expected;
  std::string detail;  ///< Where a wrong output first goes wrong, if that can be said.
  std::optional<WrongCell> wrong_cell = std::nullopt;  ///< Of the first output, if it is a matrix.
  std::vector<Picture> pictures{};
};

/// Fills every output before a run, so that output which is never written fails its check.
inline constexpr int poison_byte = 0xA5;

/// Without unused room between them, large buffers may lie a page more than a power of two apart,
/// which makes the textbook sum 15% slower on a Zen 3 core. The worker's fences take as much.
inline constexpr Index spare_bytes = Index{2} << 20;
/// Smaller ones have none, so that a sanitizer sees a step past their end.
inline constexpr Index least_spaced_bytes = Index{4} << 20;

class Problem;

/// Judges the outputs as they are now. It shares no code with any variant.
using Judge = std::function<Judgement(const std::stop_token&)>;

/// What a workload must supply to make problems, beyond its parameters.
struct ProblemRules {
  /// Writes the inputs. Null where there are none.
  std::function<void(const Problem&, const std::stop_token&)> fill = nullptr;
  std::function<Judge(const Problem&)> make_judge = nullptr;
};

/// The buffers of one workload at one input, in host memory. Calls that take a token throw
/// Interrupted soon after a cancel.
class Problem {
 public:
  struct Buffer {
    const Parameter* parameter;
    Index bytes;
    AlignedArray<std::byte> memory;
    AlignedArray<std::byte> start;  ///< What an `inout` holds before each execution.
    std::uint64_t digest = 0;       ///< Of an `in`, as it was made.
  };

  /// `workload` and `rules` must outlive it.
  Problem(const Workload& workload, const ProblemRules& rules, Input input,
          const std::stop_token& cancel);
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  ~Problem() = default;

  [[nodiscard]] const Workload& workload() const { return workload_; }
  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] const std::vector<Buffer>& buffers() const { return buffers_; }

  // These throw std::logic_error for a name, type or role that the workload does not declare. Of an
  // `inout`, the first gives what it held at the start.
  template <class T>
  [[nodiscard]] const T* in(std::string_view name) const {
    return static_cast<const T*>(address_of(name, type_of<T>, false));
  }
  template <class T>
  [[nodiscard]] T* out(std::string_view name) const {
    return static_cast<T*>(address_of(name, type_of<T>, true));
  }

  /// Poisons each `out`, zeroes each `sum` and restores each `inout`.
  void reset(const std::stop_token& cancel);
  /// A changed input is a wrong result too, and is made anew for the next variant.
  Judgement judge(const std::stop_token& cancel);

  /// Judges the outputs by the inputs as they are now, which the caller may have changed.
  Judgement judge_outputs(const std::stop_token& cancel);

  /// Whether an execution may follow another without a reset.
  [[nodiscard]] bool is_repeatable() const;
  /// Whether every sample is checked, or only the last.
  [[nodiscard]] bool is_quick_to_judge() const;
  /// Parts of the matrices, around the wrong cell that the latest check found, if it found one.
  [[nodiscard]] std::vector<Excerpt> excerpts() const;
  /// Those that the latest check drew.
  [[nodiscard]] const std::vector<Picture>& pictures() const { return pictures_; }

 private:
  [[nodiscard]] void* address_of(std::string_view name, NumberType type, bool to_write) const;
  void make_inputs(const std::stop_token& cancel);
  /// Keeps what excerpts() and pictures() need.
  Judgement remembered(Judgement judgement);

  const Workload& workload_;
  const ProblemRules& rules_;
  Input input_;
  std::vector<Buffer> buffers_;
  Judge judge_;
  std::optional<WrongCell> wrong_cell_;
  std::vector<Picture> pictures_;
};

/// Repeats `image` over the first buffer, a square of bytes.
void fill_with_image(const Picture& image, const Problem& problem, const std::stop_token& cancel);

/// The sentence for a variant that wrote to this input.
std::string on_changed_input(const Parameter& parameter);

}  // namespace speedlab
