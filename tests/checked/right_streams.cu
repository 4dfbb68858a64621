// Pinned memory in four chunks, timed with events.
#include "course.cuh"

__global__ void twice(int* data) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] *= 2;
}

int main() {
  const int chunk = 512;
  const size_t bytes = chunk * sizeof(int);
  int* data = nullptr;
  int* d_data = nullptr;
  CUDA_CHECK(cudaMallocHost(&data, 4 * bytes));
  CUDA_CHECK(cudaMalloc(&d_data, 4 * bytes));
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  cudaStream_t streams[4];
  for (int part = 0; part < 4; ++part) {
    const int first = part * chunk;
    for (int i = first; i < first + chunk; ++i) data[i] = i;
    cudaStreamCreate(&streams[part]);
    cudaMemcpyAsync(d_data + first, data + first, bytes, cudaMemcpyHostToDevice, streams[part]);
    twice<<<chunk / 128, 128, 0, streams[part]>>>(d_data + first);
    cudaMemcpyAsync(data + first, d_data + first, bytes, cudaMemcpyDeviceToHost, streams[part]);
  }
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  float milliseconds = 0;
  CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
  return verdict(data[2000] == 4000);
}
