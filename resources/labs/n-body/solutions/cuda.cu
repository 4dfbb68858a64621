// A thread for each body. A warp's threads all read the same other
// body, which the GPU fetches once for them.

__global__ void attract(const float* position, const float* mass,
                        float* acceleration, int n, float softening) {
  const long body = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (body >= n) return;
  float x = 0;
  float y = 0;
  float z = 0;
  for (long other = 0; other < n; ++other) {
    const float dx = position[3 * other] - position[3 * body];
    const float dy = position[3 * other + 1] - position[3 * body + 1];
    const float dz = position[3 * other + 2] - position[3 * body + 2];
    const float square = dx * dx + dy * dy + dz * dz + softening;
    const float inverse = rsqrtf(square);
    const float pull = mass[other] * inverse * inverse * inverse;
    x += pull * dx;
    y += pull * dy;
    z += pull * dz;
  }
  acceleration[3 * body] = x;
  acceleration[3 * body + 1] = y;
  acceleration[3 * body + 2] = z;
}

void solve(const float* position, const float* mass,
           float* acceleration, int n, float softening, dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  attract<<<blocks, block>>>(position, mass, acceleration, n,
                             softening);
}
