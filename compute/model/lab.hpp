// A lab as its folder holds it, and the cases that earn its points. docs/labs.md has the format.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/model/block.hpp"
#include "compute/model/code_file.hpp"
#include "compute/model/input.hpp"

namespace speedlab {

inline constexpr const char* lab_header_name = "lab.h";
inline constexpr std::string_view lab_given_folder = "given/";
inline constexpr const char* lab_answers_name = "answers.bin";

/// The files that a lab's `fill` may read, and the answers of a students' copy. They may be large,
/// so copies share them, and a report holds only their digest.
struct LabData {
  static constexpr std::size_t most_mib = 512;
  static constexpr std::size_t most_sent_mib = 64;   ///< To another machine.
  using Files = std::map<std::string, std::string>;  ///< The bytes, by their paths in the folder.

  std::string digest{};  ///< Empty if there are none.
  std::shared_ptr<const Files> files = std::make_shared<Files>();

  bool operator==(const LabData& other) const { return digest == other.digest; }
};

/// A workload outside the source tree.
struct Lab {
  std::string id;
  std::string json;
  CodeFile reference;
  std::optional<CodeFile> tests{};  ///< tests.cpp, with its `fill` or its `judge`.
  /// lab.h, the starters, the drivers and the files in given/, by their paths.
  std::map<std::string, std::string> texts{};
  std::string task{};  ///< In Markdown.
  LabData data{};
  bool is_students_copy = false;  ///< It has stored answers, and its reference is empty.

  bool operator==(const Lab&) const = default;
};

struct SpeedStep {
  double speedup = 1;  ///< Over the reference, on the same case.
  double points = 0;

  bool operator==(const SpeedStep&) const = default;
};

/// One of a teacher's cases. What it does not set is as in the run.
struct LabCase {
  std::string name;
  std::optional<Index> size{};
  Options options{};
  std::optional<int> threads{};
  std::optional<Block> block{};
  double points = 1;
  std::vector<SpeedStep> speed{};  ///< By rising speed-up.
  bool is_hidden = false;          ///< It runs only in a marking.
  bool needs_pass = false;  ///< Its points are only for a file that is right in all else too.
  std::optional<int> ranks{};

  [[nodiscard]] Input input_over(Input input) const {
    input.size = size.value_or(input.size);
    for (const auto& [option, value] : options) input.options[option] = value;
    return input;
  }
};

}  // namespace speedlab
