// The worker for code that runs on the CPU.
#include "compute/code/worker/cpu_main.hpp"
#include "compute/code/worker/thread_calls.hpp"
