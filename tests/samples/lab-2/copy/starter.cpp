void least(const float* table, int* found, int rows, int columns) {
  // Write the answer here.
}
