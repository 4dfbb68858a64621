// What the standalone matrix programs share. Saving a program copies this into it.
#pragma once

using Cell = std::uint32_t;  // Unsigned arithmetic wraps; signed overflow would be undefined.
using Matrix = std::vector<Cell>;

// "course" gives small values, and "random" all 32 bits.
inline void make_input(Matrix& a, Matrix& b, const std::string& data) {
  if (data == "random") {
    std::mt19937 random(1325);
    for (Cell& cell : a) cell = static_cast<Cell>(random());
    for (Cell& cell : b) cell = static_cast<Cell>(random());
    return;
  }
  int seed = 1325;
  for (std::size_t index = 0; index < a.size(); ++index) {
    seed = 3125 * seed % 65536;
    a[index] = static_cast<Cell>((seed - 32768) / 6553);
    b[index] = static_cast<Cell>(seed % 1000);
  }
}

inline long long sum_of(const Matrix& matrix) {
  long long sum = 0;
  for (const Cell cell : matrix) sum += static_cast<std::int32_t>(cell);
  return sum;
}

// The time to copy A and B in, call `launch` on the GPU's matrices, and copy C out.
template <class Launch>
double time_on_gpu(const Matrix& a, const Matrix& b, Matrix& c, const Launch& launch) {
  const std::size_t bytes = a.size() * sizeof(Cell);
  Cell* device_a = nullptr;
  Cell* device_b = nullptr;
  Cell* device_c = nullptr;
  check(cudaMalloc(&device_a, bytes), "allocating A");
  check(cudaMalloc(&device_b, bytes), "allocating B");
  check(cudaMalloc(&device_c, bytes), "allocating C");
  const double time = time_of([&] {
    check(cudaMemcpy(device_a, a.data(), bytes, cudaMemcpyHostToDevice), "copying A");
    check(cudaMemcpy(device_b, b.data(), bytes, cudaMemcpyHostToDevice), "copying B");
    launch(device_a, device_b, device_c);
    check(cudaGetLastError(), "launching");
    // This copy waits for the kernel, so the clock stops only when the GPU is done.
    check(cudaMemcpy(c.data(), device_c, bytes, cudaMemcpyDeviceToHost), "copying C");
  });
  for (Cell* matrix : {device_a, device_b, device_c}) check(cudaFree(matrix), "freeing");
  return time;
}
