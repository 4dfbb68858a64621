// Copies that start off a sector, or skip items.
#include "course.cuh"

namespace kernels {
template <int Stride, class T>
__global__ void __launch_bounds__(128) copy(const T* in, T* out, int offset, const int* unused) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const T near = in[i + offset];
  const T far = in[i * Stride];
  out[i] = unused == nullptr ? near + far : 0;
}
}  // namespace kernels

int main() {
  const std::vector<short> in = numbers<short>(2048);
  auto* d_out = zeros<short>(256);
  // clang-format off
  kernels::copy<3>
      <<<256 / 128,
         128>>>(to_device(in), d_out,
                1, nullptr);
  // clang-format on
  return verdict(to_host(d_out, 256)[5] == in[6] + in[15]);
}
