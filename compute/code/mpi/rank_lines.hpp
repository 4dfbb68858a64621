// Speedlab's end of each rank's lines. It says what the ranks do, and judges nothing.
#pragma once

#include <optional>

#include "compute/base/time.hpp"
#include "compute/code/worker/mpi/rank_messages.hpp"
#include "compute/platform/switchboard.hpp"

namespace speedlab {

class RankLines {
 public:
  struct Rank {
    std::string host;
    bool has_joined = false;
    std::string last_words{};
    Switchboard::State line = Switchboard::State::open;
    worker::RankState state{};
    bool has_answered = true;  ///< The latest question.
  };

  /// `folder` is as for a Switchboard.
  RankLines(int count, const std::filesystem::path& folder)
      : board_(folder), ranks_(static_cast<std::size_t>(count)) {}

  /// NAME=value, for every rank.
  [[nodiscard]] std::string variable() const;

  void listen(std::chrono::milliseconds wait);

  /// How many have called since MPI started.
  [[nodiscard]] int joined() const;
  [[nodiscard]] bool is_complete() const;
  /// The number of ranks that one of them counts, if that is not the number asked for.
  [[nodiscard]] std::optional<int> other_count() const { return other_count_; }
  /// Gives rank 0's channel away, and takes no further calls.
  void hand_over_channel(OwnedDescriptor& to);

  void ask(worker::Question question);
  [[nodiscard]] bool have_all_answered() const;

  [[nodiscard]] const std::vector<Rank>& ranks() const { return ranks_; }
  /// Those that have spoken their last words or whose line has ended, the earliest first.
  [[nodiscard]] const std::vector<int>& ended() const { return ended_; }
  [[nodiscard]] int hosts() const;

  /// Every rank ends when it notices.
  void hang_up() { board_.hang_up(); }

 private:
  struct Caller {
    std::string unread;
    std::optional<worker::Hello> hello;
  };

  void greet(int line, const worker::Hello& hello);
  void take(const Switchboard::News& news);

  Switchboard board_;
  std::vector<Rank> ranks_;
  std::map<int, Caller> callers_;
  std::vector<int> watches_;
  std::vector<int> ended_;
  std::optional<int> channel_;
  std::optional<int> other_count_;
};

}  // namespace speedlab
