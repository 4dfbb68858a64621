#include "compute/code/mpi/rank_lines.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

template <class Record>
std::optional<Record> take_rank_record(std::string& bytes) {
  if (bytes.size() < sizeof(Record)) return std::nullopt;
  Record record{};
  std::memcpy(&record, bytes.data(), sizeof record);
  bytes.erase(0, sizeof record);
  return record;
}

}  // namespace

std::string RankLines::variable() const {
  return std::string(worker::address_variable) + "=" + board_.address();
}

void RankLines::listen(std::chrono::milliseconds wait) {
  for (const Switchboard::News& news : board_.listen(wait)) take(news);
}

void RankLines::greet(int line, const worker::Hello& hello) {
  if (hello.line == worker::Line::watch) {
    watches_.push_back(line);
  } else if (hello.ranks != std::ssize(ranks_) || hello.rank < 0 || hello.rank >= hello.ranks) {
    other_count_ = hello.ranks;
    return;
  } else if (hello.line == worker::Line::channel) {
    channel_ = line;
  } else {
    ranks_[hello.rank] = {one_line(as_utf8({hello.host, strnlen(hello.host, sizeof hello.host)})),
                          true};
  }
  callers_[line].hello = hello;
}

void RankLines::take(const Switchboard::News& news) {
  constexpr std::size_t most_last_words = std::size_t{1} << 16;
  Caller& caller = callers_[news.line];
  caller.unread += news.bytes;
  if (!caller.hello) {
    if (const auto hello = take_rank_record<worker::Hello>(caller.unread)) greet(news.line, *hello);
  }
  if (!caller.hello) return;
  if (caller.hello->line == worker::Line::watch) {
    while (const auto state = take_rank_record<worker::RankState>(caller.unread)) {
      if (state->rank < 0 || state->rank >= std::ssize(ranks_)) continue;
      ranks_[state->rank].state = *state;
      ranks_[state->rank].has_answered = true;
    }
  } else if (caller.hello->line == worker::Line::faults) {
    const int number = caller.hello->rank;
    Rank& rank = ranks_[number];
    rank.last_words += caller.unread.substr(0, most_last_words - rank.last_words.size());
    caller.unread.clear();
    rank.line = news.state;
    const bool has_ended = !rank.last_words.empty() || rank.line != Switchboard::State::open;
    if (has_ended && std::ranges::count(ended_, number) == 0) ended_.push_back(number);
  }
}

int RankLines::joined() const {
  return static_cast<int>(std::ranges::count(ranks_, true, &Rank::has_joined));
}

bool RankLines::is_complete() const {
  return channel_ && joined() == std::ssize(ranks_) && watches_.size() >= ranks_.size();
}

void RankLines::hand_over_channel(OwnedDescriptor& to) {
  if (channel_) board_.hand_over(*channel_, to);
  board_.close_to_callers();
}

void RankLines::ask(worker::Question question) {
  const char byte = static_cast<char>(question);
  for (Rank& rank : ranks_) rank.has_answered = false;
  for (const int line : watches_) board_.send(line, {&byte, 1});
}

bool RankLines::have_all_answered() const {
  return std::ranges::all_of(ranks_, &Rank::has_answered);
}

int RankLines::hosts() const {
  std::set<std::string> names;
  for (const Rank& rank : ranks_) names.insert(rank.host);
  return static_cast<int>(names.size());
}

}  // namespace speedlab
