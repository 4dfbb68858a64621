#include "compute/workloads/catalog.hpp"

#include "compute/formats/typed_text.hpp"
#include "compute/workloads/matrix_add/matrix_add.hpp"
#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab {

const std::vector<Workload>& catalog() {
  static const std::vector<Workload> workloads{
      square_search::workload(),
      prime_count::workload(),
      matrix_add::workload(),
      matrix_multiply::workload(),
  };
  return workloads;
}

const Workload& default_workload() { return find_workload("matrix-multiply"); }

const Workload& find_workload(std::string_view typed) {
  return catalog()[parse_choice(typed, ids_of(catalog()), "workload")];
}

}  // namespace speedlab
