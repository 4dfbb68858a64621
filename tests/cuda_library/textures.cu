// Textures and surfaces give a GPU's values, with each kind of resource, address mode and filter.
#include <cassert>

#define OK(call) assert((call) == cudaSuccess)

template <class Body>
__global__ void run(Body body) {
  body();
}

template <class Body>
void on_gpu(Body body) {
  run<<<1, 1>>>(body);
  OK(cudaDeviceSynchronize());
}

template <class T>
cudaResourceDesc array_of(const T* texels, cudaExtent extent, unsigned flags = 0) {
  cudaResourceDesc resource{cudaResourceTypeArray};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
  cudaMemcpy3DParms in{};
  in.extent = {extent.width, extent.height == 0 ? 1 : extent.height,
               extent.depth == 0 ? 1 : extent.depth};
  in.srcPtr = make_cudaPitchedPtr(const_cast<T*>(texels), extent.width * sizeof(T), extent.width,
                                  in.extent.height);
  in.dstArray = resource.res.array.array;
  in.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&in));
  return resource;
}

cudaTextureObject_t texture_of(const cudaResourceDesc& resource, cudaTextureAddressMode mode,
                               cudaTextureFilterMode filter = cudaFilterModePoint,
                               bool is_normalised = false,
                               cudaTextureReadMode read = cudaReadModeElementType) {
  cudaTextureDesc sampling{{mode, mode, mode}, filter, read};
  sampling.normalizedCoords = is_normalised ? 1 : 0;
  sampling.borderColor[0] = -8;
  cudaTextureObject_t texture = 0;
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

const float ramp[]{0, 10, 20, 30, 40, 50, 60, 70};

void test_address_modes() {
  const cudaResourceDesc line = array_of(ramp, {4, 0, 0});
  const auto clamp = texture_of(line, cudaAddressModeClamp);
  const auto border =
      texture_of(array_of(ramp, {4, 1, 0}), cudaAddressModeBorder, cudaFilterModeLinear);
  const auto edge = texture_of(line, cudaAddressModeBorder, cudaFilterModeLinear);
  const auto wrap = texture_of(line, cudaAddressModeWrap, cudaFilterModeLinear, true);
  const auto mirror = texture_of(line, cudaAddressModeMirror, cudaFilterModePoint, true);
  const auto unwrapped = texture_of(line, cudaAddressModeWrap);
  on_gpu([=] __device__ {
    assert(tex1D<float>(clamp, -3) == 0 && tex1D<float>(clamp, 1.9F) == 10);
    assert(tex1D<float>(clamp, 9) == 30 && tex1D<float>(unwrapped, 5.5F) == 30);
    assert(tex2D<float>(border, 9, 0.5F) == -8 && tex2D<float>(border, 4, 0.5F) == 11);
    assert(tex2D<float>(border, 0.8F, 0.5F) == 10 * 77 / 256.0F);
    assert(tex1D<float>(edge, 2.5F) == (20 - 8) / 2.0F);
    assert(tex1D<float>(wrap, 1.375F) == 10 && tex1D<float>(wrap, 0) == 15);
    assert(tex1D<float>(mirror, 1.3F) == 20 && tex1D<float>(mirror, -0.3F) == 10);
  });
  cudaTextureDesc sampling;
  OK(cudaGetTextureObjectTextureDesc(&sampling, mirror));
  assert(sampling.addressMode[0] == cudaAddressModeMirror);
  OK(cudaDestroyTextureObject(mirror));
  OK(cudaFreeArray(line.res.array.array));
}

void test_dimensions() {
  const auto plane = texture_of(array_of(ramp, {4, 2, 0}, cudaArrayTextureGather),
                                cudaAddressModeClamp, cudaFilterModeLinear);
  const auto cube =
      texture_of(array_of(ramp, {2, 2, 2}), cudaAddressModeClamp, cudaFilterModeLinear);
  const auto planes = texture_of(array_of(ramp, {2, 2, 2}, cudaArrayLayered), cudaAddressModeClamp);
  const auto lines = texture_of(array_of(ramp, {2, 0, 4}, cudaArrayLayered), cudaAddressModeClamp);
  on_gpu([=] __device__ {
    assert(tex2D<float>(plane, 2.5F, 1.5F) == 60 && tex2D<float>(plane, 1.75F, 1) == 32.5F);
    assert(tex3D<float>(cube, 1, 1, 1) == 35 && tex3D<float>(cube, 1.5F, 0.5F, 1.5F) == 50);
    assert(tex2DLayered<float>(planes, 0, 1, 1) == 60 && tex1DLayered<float>(lines, 1, 2) == 50);
    const auto square = tex2Dgather<float4>(plane, 2, 1);
    assert(square.x == 50 && square.y == 60 && square.z == 20 && square.w == 10);
  });
}

void test_formats() {
  const uchar4 colour{255, 0, 51, 7};
  const short2 pair{-32768, 32767};
  const auto bytes = texture_of(array_of(&colour, {1, 1, 0}), cudaAddressModeClamp);
  const auto shares = texture_of(array_of(&colour, {1, 1, 0}), cudaAddressModeClamp,
                                 cudaFilterModePoint, false, cudaReadModeNormalizedFloat);
  const auto shorts = texture_of(array_of(&pair, {1, 0, 0}), cudaAddressModeClamp);
  const auto signs = texture_of(array_of(&pair, {1, 0, 0}), cudaAddressModeClamp,
                                cudaFilterModePoint, false, cudaReadModeNormalizedFloat);
  on_gpu([=] __device__ {
    assert(tex2D<uchar4>(bytes, 0, 0).x == 255 && tex2D<uchar4>(bytes, 0, 0).w == 7);
    assert(tex2D<float4>(shares, 0, 0).x == 1 &&
           fabsf(tex2D<float4>(shares, 0, 0).z - 0.2F) < 1e-6F);
    assert(tex1D<short2>(shorts, 0).x == -32768);
    assert(tex1D<float2>(signs, 0).x == -1 && tex1D<float2>(signs, 0).y == 1);
  });
}

void test_ordinary_memory() {
  cudaResourceDesc pitched{cudaResourceTypePitch2D};
  auto& rows = pitched.res.pitch2D;
  rows = {nullptr, cudaCreateChannelDesc<float>(), 4, 2, 0};
  OK(cudaMallocPitch(&rows.devPtr, &rows.pitchInBytes, 16, 2));
  OK(cudaMemcpy2D(rows.devPtr, rows.pitchInBytes, ramp, 16, 16, 2, cudaMemcpyHostToDevice));
  cudaResourceDesc linear{cudaResourceTypeLinear};
  linear.res.linear = {rows.devPtr, cudaCreateChannelDesc<float>(), 16};
  const unsigned short minus_one_and_a_half = 0xBE00;
  cudaResourceDesc halves{cudaResourceTypeLinear};
  halves.res.linear = {nullptr, cudaCreateChannelDescHalf(), 2};
  OK(cudaMalloc(&halves.res.linear.devPtr, 2));
  OK(cudaMemcpy(halves.res.linear.devPtr, &minus_one_and_a_half, 2, cudaMemcpyHostToDevice));
  const auto plane = texture_of(pitched, cudaAddressModeClamp);
  const auto line = texture_of(linear, cudaAddressModeClamp);
  const auto half_line = texture_of(halves, cudaAddressModeClamp);
  on_gpu([=] __device__ {
    assert(tex2D<float>(plane, 9, 1) == 70 && tex1Dfetch<float>(half_line, 0) == -1.5F);
    assert(tex1Dfetch<float>(line, 3) == 30 && tex1Dfetch<float>(line, 4) == 0);
  });
}

void test_surfaces() {
  const cudaResourceDesc plane = array_of(ramp, {4, 2, 0}, cudaArraySurfaceLoadStore);
  cudaArray_t array = plane.res.array.array;
  OK(cudaMemcpy2DToArray(array, 8, 0, &ramp[7], 4, 4, 1, cudaMemcpyHostToDevice));
  cudaSurfaceObject_t surface = 0;
  OK(cudaCreateSurfaceObject(&surface, &plane));
  on_gpu([=] __device__ {
    assert(surf2Dread<float>(surface, 8, 0) == 70);
    assert(surf2Dread<float>(surface, 40, 0, cudaBoundaryModeClamp) == 30);
    assert(surf2Dread<float>(surface, 4, 2, cudaBoundaryModeZero) == 0);
    surf2Dwrite(5.0F, surface, 4, 1);
    surf2Dwrite(6.0F, surface, 16, 0, cudaBoundaryModeZero);
  });
  float row[2];
  OK(cudaMemcpy2DFromArray(row, 8, array, 0, 1, 8, 1, cudaMemcpyDeviceToHost));
  assert(row[0] == 40 && row[1] == 5);
  OK(cudaDestroySurfaceObject(surface));
}

int main() {
  test_address_modes();
  test_dimensions();
  test_formats();
  test_ordinary_memory();
  test_surfaces();
}
