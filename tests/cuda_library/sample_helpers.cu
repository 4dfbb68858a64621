// NVTX, the helpers of NVIDIA's samples, and libraries that are included and never reached. The
// helpers are no part of the toolkit, so under nvcc they are tested only if it is told where they
// are.
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <cusparse.h>

#include <cassert>
#include <nvtx3/nvtx3.hpp>

#if defined(__clang__) || __has_include(<helper_cuda.h>)
#include <helper_cuda.h>
#include <helper_functions.h>
#include <helper_math.h>
#include <unistd.h>

__global__ void test_vectors() {
  float3 a = make_float3(make_float2(3, 0), 4);
  assert(length(a) == 5 && dot(a, make_float3(2.0F)) == 14);
  a += 2 * make_float3(make_int3(0, 1, 0));
  assert((-a).y == -2 && (12 / a).z == 3 && cross(a, make_float3(1, 0, 0)).y == 4);
  assert(clamp(a, 2.5F, 3.5F).z == 3.5F && lerp(a, a * 3, 0.5F).x == 6);
  assert(smoothstep(0.0F, 4.0F, 1.0F) == 0.15625F && fracf(a / 4).x == 0.75F);
  assert(max(make_int2(1, 5), abs(make_int2(-3, 2))).x == 3);
  assert(reflect(a, make_float3(0, 1, 0)).y == -2);
}

void test_options() {
  const char* words[]{"program", "--size=12", "-Quiet", "-rate=0.5", "-file=a.pgm"};
  char* file = nullptr;
  assert(findCudaDevice(5, words) == 0 && checkCudaCapabilities(7, 5));
  assert(checkCmdLineFlag(5, words, "quiet") && !checkCmdLineFlag(5, words, "siz"));
  assert(getCmdLineArgumentInt(5, words, "size") == 12 &&
         getCmdLineArgumentFloat(5, words, "rate") == 0.5F);
  assert(getCmdLineArgumentString(5, words, "file", &file) && std::string(file) == "a.pgm");
  assert(_ConvertSMVer2Cores(8, 0) == 64 && _ConvertSMVer2Cores(8, 6) == 128);
}

void test_images() {
  float pixels[]{0, 1, 0.2F, 0.6F, 0.8F, 0.4F};
  float* loaded = nullptr;
  unsigned width = 0;
  unsigned height = 0;
  assert(sdkSavePGM("sample_helpers.pgm", pixels, 3, 2));
  assert(sdkLoadPGM("sample_helpers.pgm", &loaded, &width, &height) && width == 3 && height == 2);
  assert(compareData(pixels, loaded, 6, 0.01F, 0) && sdkCompareL2fe(pixels, loaded, 6, 0.01F));
  loaded[0] = 1;
  assert(!compareData(pixels, loaded, 6, 0.01F, 0) && compareData(pixels, loaded, 6, 0.01F, 0.2F));
  assert(!sdkCompareL2fe(pixels, loaded, 6, 0.01F));
  free(loaded);
  unlink("sample_helpers.pgm");
}

void test_helpers() {
  StopWatchInterface* timer = nullptr;
  sdkCreateTimer(&timer);
  sdkStartTimer(&timer);
  test_vectors<<<1, 1>>>();
  getLastCudaError("test_vectors");
  checkCudaErrors(cudaDeviceSynchronize());
  test_options();
  test_images();
  sdkStopTimer(&timer);
  assert(sdkGetTimerValue(&timer) > 0 &&
         sdkGetAverageTimerValue(&timer) == sdkGetTimerValue(&timer));
  sdkDeleteTimer(&timer);
}
#else
void test_helpers() {}
#endif

static_assert(CUBLAS_STATUS_INVALID_VALUE == 7 && CUFFT_C2C == 0x29 &&
              CUSPARSE_STATUS_ALLOC_FAILED == 2 && CUDA_ERROR_NOT_READY == 600);

int main(int argc, char**) {
  NVTX3_FUNC_RANGE();
  const nvtx3::scoped_range range{"all", nvtx3::rgb{255, 0, 0}, nvtx3::payload{1}};
  nvtx3::mark("start");
  assert(nvtxRangePush("helpers") == NVTX_NO_PUSH_POP_TRACKING);
  test_helpers();
  nvtxRangePop();
  if (argc > 100) {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
  }
}
