#include "compute/marking/batch.hpp"

#include <utility>

namespace speedlab {

bool StudentBatch::is_full() const {
  constexpr std::size_t enough_files = 40;
  return code_.size() >= enough_files || bytes_ > (Plan::most_code_mib - CodeFile::most_mib) << 20;
}

void StudentBatch::add(Turn turn) {
  for (const CodeFile& file : turn.files) {
    code_.emplace_back(file).submission = static_cast<int>(turns_.size()) + 1;
    bytes_ += file.bytes();
  }
  turns_.push_back(std::move(turn));
}

const Turn* StudentBatch::take(Result result) {
  Turn& turn = turns_.at(std::exchange(result.job.submission, 0) - 1);
  turn.results.push_back(std::move(result));
  return turn.results.size() == turn.files.size() ? &turn : nullptr;
}

}  // namespace speedlab
