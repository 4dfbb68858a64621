// Bytes of a pitched picture, three to a pixel.
#include "course.cuh"

__global__ void to_grey(const unsigned char* colours, unsigned char* grey, size_t pitch) {
  const int x = threadIdx.x;
  const int y = blockIdx.x;
  const unsigned char* pixel = colours + 3 * (y * 96 + x);
  const int sum = pixel[0] + pixel[1] + pixel[2];
  grey[y * pitch + x] = sum / 3;
}

int main() {
  const std::vector<unsigned char> colours = numbers<unsigned char>(3 * 96 * 8);
  unsigned char* d_grey = nullptr;
  size_t pitch = 0;
  CUDA_CHECK(cudaMallocPitch(&d_grey, &pitch, 96, 8));
  to_grey<<<8, 96>>>(to_device(colours), d_grey, pitch);
  unsigned char grey[8][96];
  CUDA_CHECK(cudaMemcpy2D(grey, 96, d_grey, pitch, 96, 8, cudaMemcpyDeviceToHost));
  return verdict(grey[1][0] == (colours[288] + colours[289] + colours[290]) / 3);
}
