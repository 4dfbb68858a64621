// Four floats in one access.
#include "course.cuh"

__global__ void scale(const float* in, float* out, float factor) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 four = reinterpret_cast<const float4*>(in)[i];
  const float4 scaled = make_float4(factor * four.x, factor * four.y, four.z, sqrtf(four.w));
  reinterpret_cast<float4*>(out)[i] = scaled;
}

int main() {
  const int n = 2048;
  const std::vector<float> in = numbers<float>(n + 4);
  auto* d_out = zeros<float>(n);
  scale<<<n / 4 / 128, 128>>>(to_device(in), d_out, 3);
  return verdict(to_host(d_out, n)[1] == 3 * in[1]);
}
