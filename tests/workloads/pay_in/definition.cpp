#include "compute/workloads/definition.hpp"

#include <string>

namespace speedlab::pay_in {

static Judgement check_balances(const Problem& problem) {
  const int* payments = problem.in<int>("payments");
  const int* before = problem.in<int>("balances");
  const int* after = problem.out<int>("balances");
  bool correct = true;
  long long expected = 0;
  for (Index account = 0; account < problem.input().size; ++account) {
    correct = correct && after[account] - before[account] == payments[account];
    expected += before[account] + payments[account];
  }
  const long long total = *problem.out<long long>("total");
  return {correct && total == expected, std::to_string(total), std::to_string(expected), ""};
}

WorkloadDefinition define() {
  const Effort effort{Formula("2*n"), Formula("12*n")};
  const BugQuote scribble{"const_cast<int*>(payments)[account] = 0;", "+= payments[account];"};
  return {
      .workload = {.id = "pay-in",
                   .title = "Pay in",
                   .description = "Adds a payment to each of n accounts",
                   .answer_title = "Total",
                   .size = {Shape::line, 1'000'000, 100'000'000, {1'000, 1'000'000}},
                   .parameters = {buffer<int>("payments", Role::in, "n", Cut::along),
                                  buffer<int>("balances", Role::inout, "n", Cut::along),
                                  value<long long>("n", "n", Cut::count),
                                  buffer<long long>("total", Role::sum, "1")},
                   .levels = {{textbook_level, "Textbook", "one loop", effort},
                              mistake_level("scribble", "Scribble", "it clears what it has paid")}},
      .fill = "fill.cpp",
      .make_judge = [](const Problem& problem) -> Judge {
        return [&problem](const std::stop_token&) { return check_balances(problem); };
      },
      .bugs = {{"scribble_serial.cpp", scribble}, {"scribble_cuda.cu", scribble}},
  };
}

}  // namespace speedlab::pay_in
