#pragma once

#include <string>

namespace speedlab {

/// Starts the calling thread's OpenMP workers, outside any timing, and ends them afterwards so
/// that they do not spin beside the next measurement.
class ThreadTeam {
 public:
  /// Throws, with a message for the user, if the system cannot create that many threads.
  explicit ThreadTeam(int wanted);
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam();

  /// Fewer than wanted only under OMP_THREAD_LIMIT.
  [[nodiscard]] int size() const { return size_; }

  /// A sentence, if a setting binds several of the threads to one core while another core is free.
  [[nodiscard]] std::string on_binding() const;

 private:
  int size_ = 1;
};

}  // namespace speedlab
