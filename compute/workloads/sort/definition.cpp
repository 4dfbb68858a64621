#include "compute/workloads/definition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "compute/base/quantities.hpp"
#include "compute/workloads/common/judging.hpp"
#include "compute/workloads/sort/key_pictures.hpp"
#include "compute/workloads/sort/tuned.hpp"

namespace speedlab::sort {
namespace {

using KeySpan = std::span<const unsigned>;

/// A sum over the keys, which no order changes. Each is mixed first, with SplitMix64's last steps.
std::uint64_t fingerprint_of(KeySpan keys, const std::stop_token& cancel) {
  std::atomic<std::uint64_t> all = 0;
  check_in_parallel(std::ssize(keys), 1, cancel, [&](Range stretch) {
    std::uint64_t sum = 0;
    for (std::uint64_t key : keys.subspan(stretch.begin, stretch.size())) {
      key = (key + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9;
      key = (key ^ key >> 27) * 0x94D049BB133111EB;
      sum += key ^ key >> 31;
    }
    all += sum;
  });
  return all;
}

/// The keys must ascend, and be those that were given. Only a short wrong output is sorted again.
Judgement check_order(KeySpan given, KeySpan got, const std::stop_token& cancel) {
  constexpr Index most_to_sort = Index{1} << 20;
  const Index n = std::ssize(got);
  WrongCells descents("keys", 0);
  check_in_parallel(n - 1, 1, cancel, [&](Range stretch) {
    for (Index i = stretch.begin; i < stretch.end; ++i) {
      if (got[i + 1] < got[i]) descents.add(i + 1, got[i + 1], got[i]);
    }
  });
  const Index descent = descents.first();
  const bool has_same_keys = fingerprint_of(given, cancel) == fingerprint_of(got, cancel);
  const std::string middle = std::to_string(got[n / 2]);
  Judgement judgement{descent == 0 && has_same_keys, middle, middle, ""};
  std::vector<unsigned> wanted;
  if (!judgement.correct && n <= most_to_sort) {
    wanted.assign(given.begin(), given.end());
    std::ranges::sort(wanted);
    WrongCells wrong("keys", 0);
    for (Index i = 0; i < n; ++i) {
      if (got[i] != wanted[i]) wrong.add(i, got[i], wanted[i]);
    }
    judgement = wrong.judgement(middle, std::to_string(wanted[n / 2]));
  } else if (descent > 0) {
    judgement.detail =
        fmt::format("keys[{}] is {}, which is less than the key before it, {}.", descent,
                    group_digits(got[descent]), group_digits(got[descent - 1]));
  }
  if (!has_same_keys) {
    judgement.detail += judgement.detail.empty() ? "" : " ";
    judgement.detail += "These are not the keys that it was given: some were lost or changed.";
  }
  const auto is_wrong = [&](Index i) {
    return wanted.empty() ? i > 0 && got[i] < got[i - 1] : got[i] != wanted[i];
  };
  judgement.pictures = {
      picture_of_merges(given),
      picture_of_keys(got, judgement.correct ? nullptr : std::function(is_wrong))};
  return judgement;
}

Judge judge_order(const Solved& solved) {
  const auto n = static_cast<std::size_t>(solved.given[2].integer);
  return std::bind_front(check_order,
                         KeySpan(static_cast<const unsigned*>(solved.given[0].address), n),
                         KeySpan(static_cast<const unsigned*>(solved.results[0]), n));
}

}  // namespace

Keys::Keys(const Problem& problem) : n(problem.input().size), keys(problem.out<unsigned>("keys")) {}

WorkloadDefinition define() {
  Parameter spare = buffer<unsigned>("spare", Role::out, "n");
  spare.is_spare = true;
  return {
      .workload = {.id = "sort",
                   .title = "Sort",
                   .description = "Put n 32-bit keys in ascending order",
                   .answer_title = "Middle key",
                   .size = {Shape::line,
                            1 << 22,
                            1'000'000'000,
                            {1000, 1 << 20, 1 << 22, 1 << 24, 1 << 26}},
                   .parameters = {buffer<unsigned>("keys", Role::inout, "n"), spare,
                                  value<long long>("n", "n", Cut::count)},
                   .options = {{"data",
                                "Data",
                                "few: only 16 different keys",
                                "random",
                                {"random", "sorted", "reversed", "few"}}},
                   .levels = {{textbook_level, "Textbook",
                               "merge sort, with tasks down to a cut-off; bitonic on the GPU"},
                              {"every-call", "Every call", "a task for every call, however small"},
                              {"parallel-merge", "Parallel merge", "the merges are tasks too"},
                              tuned_with_pinning("a radix sort, which compares no keys",
                                                 Effort{Formula("3*n"), Formula("8*n")})},
                   .portions = Portions::none,
                   .draws = true,
                   .check_bytes_per_item = 4},
      .fill = "fill.cpp",
      .make_call_judge = judge_order,
      // The other cases have small keys, with which a comparison that has a sign goes right.
      .own_cases = {{.input = {7, {}}, .wide = true}, {.input = {1031, {}}, .wide = true}},
      .opencl_hosts = {{textbook_level, launch_bitonic}},
  };
}

}  // namespace speedlab::sort
