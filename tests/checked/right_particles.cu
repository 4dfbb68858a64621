// An array of structures, and a 3-D grid.
#include "course.cuh"

struct Particle {
  float x, y, z, mass;
};

__global__ void weigh(const Particle* particles, float* heights) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  const int i = (z * 8 + y) * 16 + x;
  const float height = particles[i].z;
  heights[i] = height * rsqrtf(4);
}

int main() {
  const int n = 16 * 8 * 4;
  const std::vector<Particle> particles(n, Particle{1, 2, 3, 4});
  auto* d_heights = zeros<float>(n);
  const dim3 block(8, 4, 2);
  weigh<<<dim3(2, 2, 2), block>>>(to_device(particles), d_heights);
  return verdict(fabsf(total(to_host(d_heights, n)) - 1.5F * n) < 0.1F);
}
