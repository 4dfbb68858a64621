// The textbook search, with one queue.

#include <algorithm>
#include <vector>

void solve(const int* first, const int* neighbour, int* distance,
           int nodes, int start) {
  std::fill_n(distance, nodes, -1);
  distance[start] = 0;
  std::vector<int> queue(nodes);
  int queued = 0;
  queue[queued++] = start;
  for (int head = 0; head < queued; ++head) {
    const int node = queue[head];
    for (int edge = first[node]; edge < first[node + 1]; ++edge) {
      const int next = neighbour[edge];
      if (distance[next] != -1) continue;
      distance[next] = distance[node] + 1;
      queue[queued++] = next;
    }
  }
}
