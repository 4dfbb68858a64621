void solve(const int* first, const int* neighbour, int* distance,
           int nodes, int start) {
  // Write the distance of every node, or -1 if no path leads to it.
}
