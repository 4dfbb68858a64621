// Which logical cores a thread may run on. A port implements these anew.
#pragma once

#include <set>

namespace speedlab {

/// Logical cores, by the system's numbers.
using CoreSet = std::set<int>;

/// Those that this process was started with. Under OMP_PROC_BIND and its like, OpenMP narrows the
/// first thread to one place before main(), and every thread and child inherits that.
CoreSet cores_of_process();

/// The system's number for the calling thread.
int this_thread_id();

CoreSet cores_of_thread(int id);

/// Each physical core among `logical`, by the number of its first logical one.
CoreSet physical_cores_of(const CoreSet& logical);

/// That many of cores_of_process(), on physical cores of their own as far as there are any.
CoreSet some_cores(int count);

/// While this lives, the calling thread and what it starts may run on all of `cores`.
class Unbound {
 public:
  explicit Unbound(const CoreSet& cores = cores_of_process());
  Unbound(const Unbound&) = delete;
  Unbound& operator=(const Unbound&) = delete;
  ~Unbound();

 private:
  CoreSet before_;
};

}  // namespace speedlab
