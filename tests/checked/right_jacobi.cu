// Many launches that swap two arrays.
#include "course.cuh"

__global__ void relax(const float* old, float* fresh, int n) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  const int i = y * n + x;
  fresh[i] = 0.25F * (old[i - 1] + old[i + 1] + old[i - n] + old[i + n]);
}

int main() {
  const int n = 40;
  const std::vector<float> plate(n * n, 5);
  float* d_plates[] = {to_device(plate), to_device(plate)};
  for (int step = 0; step < 3; ++step) {
    relax<<<dim3(3, 3), dim3(16, 16)>>>(d_plates[step % 2], d_plates[1 - step % 2], n);
  }
  return verdict(to_host(d_plates[1], n * n) == plate);
}
