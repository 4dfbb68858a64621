// Rank 0 is the master: a worker that hands in a row gets the next one.
// So the black rows are shared evenly, at the price of two messages for
// each row, and of one rank that draws nothing.
#include <mpi.h>

#include <vector>

int steps_of(float cx, float cy, int limit) {
  float x = 0;
  float y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count) {
    const float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  return count;
}

// A row past the last one tells a worker to stop.
void deal_out(int* counts, int rows, int columns, int ranks) {
  std::vector<long> row_of(ranks);
  long next = 0;
  const auto give_row = [&](int worker) {
    row_of[worker] = next++;
    MPI_Send(&row_of[worker], 1, MPI_LONG, worker, 0, MPI_COMM_WORLD);
  };
  for (int worker = 1; worker < ranks; ++worker) give_row(worker);
  for (int done = 0; done < rows; ++done) {
    MPI_Status waiting;
    MPI_Probe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting);
    const int worker = waiting.MPI_SOURCE;
    MPI_Recv(counts + row_of[worker] * columns, columns, MPI_INT,
             worker, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    give_row(worker);
  }
}

void solve(int* counts, int rows, int columns, float left, float top,
           float step, int limit) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const auto draw = [&](long row, int* line) {
    for (long column = 0; column < columns; ++column) {
      line[column] =
          steps_of(left + column * step, top + row * step, limit);
    }
  };
  if (ranks == 1) {
    for (long row = 0; row < rows; ++row) {
      draw(row, counts + row * columns);
    }
  } else if (rank == 0) {
    deal_out(counts, rows, columns, ranks);
  } else {
    std::vector<int> line(columns);
    while (true) {
      long row = 0;
      MPI_Recv(&row, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
      if (row >= rows) return;
      draw(row, line.data());
      MPI_Send(line.data(), columns, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }
  }
}
