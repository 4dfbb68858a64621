// Each rank gets an equal block of A's rows and all of B, and hands in
// its rows of C. The messages grow with n², and the work with n³, so
// the larger the matrices, the less the messages matter.
#include <mpi.h>

#include <vector>

void solve(const int* a, const int* b, int* c, int rows, int n) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  // Each rank's cells: how many, and where they start.
  std::vector<int> cells(ranks);
  std::vector<int> starts(ranks);
  for (long other = 0; other < ranks; ++other) {
    starts[other] = rows * other / ranks * n;
    cells[other] = rows * (other + 1) / ranks * n - starts[other];
  }

  std::vector<int> my_a(cells[rank]);
  std::vector<int> my_c(cells[rank]);
  std::vector<int> all_b(n * n);
  if (rank == 0) all_b.assign(b, b + n * n);
  MPI_Bcast(all_b.data(), n * n, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Scatterv(a, cells.data(), starts.data(), MPI_INT, my_a.data(),
               cells[rank], MPI_INT, 0, MPI_COMM_WORLD);

  const int my_rows = cells[rank] / n;
  for (long row = 0; row < my_rows; ++row) {
    for (long column = 0; column < n; ++column) {
      int sum = 0;
      for (long k = 0; k < n; ++k) {
        sum += my_a[row * n + k] * all_b[k * n + column];
      }
      my_c[row * n + column] = sum;
    }
  }

  MPI_Gatherv(my_c.data(), cells[rank], MPI_INT, c, cells.data(),
              starts.data(), MPI_INT, 0, MPI_COMM_WORLD);
}
