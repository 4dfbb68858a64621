// The 16-bit real types round as a GPU's do, and the tensor cores multiply in each shape.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline_primitives.h>
#include <mma.h>

#include <cassert>

using namespace nvcuda;

__host__ __device__ void on_both_sides() {
  assert(__half_as_ushort(0.1F) == 0x2E66 && __half_as_ushort(__float2half_ru(0.1F)) == 0x2E67);
  assert(__half_as_ushort(2049) == 0x6800 && __half_as_ushort(2051) == 0x6802);
  assert(__half_as_ushort(0x1p-25) == 0 && __half_as_ushort(0x1.1p-25) == 1);
  assert(__hisinf(half(-65520.0F)) == -1 && __float2half_rz(1e9F) == CUDART_MAX_NORMAL_FP16);
  assert(__half2float(CUDART_MIN_DENORM_FP16) == 0x1p-24F && __half_as_ushort(NAN) == 0x7FFF);
  assert(__bfloat16_as_ushort(3.14159F) == 0x4049 &&
         float(__float2bfloat16_rd(-1.001F)) == -1.0078125F);
  assert(__half2uchar_rz(300) == 255 && __half2int_rz(CUDART_NAN_FP16) == 0 &&
         int(half(-2.75)) == -2);
  half sum = 2048;
  sum += 1;
  assert(sum == half(2048) && double(-sum / half(8)) == -256 &&
         half(nv_bfloat16(1.5)) == half(1.5));
  assert(__hgtu(CUDART_NAN_FP16, sum) && !__hne(CUDART_NAN_FP16, sum) &&
         __hmax(CUDART_NAN_FP16, sum) == sum);
  const half2 pair = __floats2half2_rn(1, 2) * make_half2(3, 4);
  assert(__low2float(pair) == 3 && __half22float2(pair).y == 8 &&
         __hadd_sat(pair.x, pair.y) == half(1));
  assert(__hlt2_mask(pair, __float2half2_rn(5)) == 0xFFFF && __lowhigh2highlow(pair).x == pair.y);
}

__global__ void numbers() {
  on_both_sides();
  __shared__ half2 total;
  __shared__ nv_bfloat16 count;
  if (threadIdx.x == 0) {
    total = make_half2(0, 0);
    count = 0;
  }
  __syncthreads();
  const half own = threadIdx.x;
  atomicAdd(&total, make_half2(own, __shfl_sync(~0U, own, 2)));
  atomicAdd(&count, nv_bfloat16(1));
  __syncthreads();
  assert(total == make_half2(496, 64) && int(count) == 32);
  assert(hsqrt(half(9)) == half(3) && __half2int_rn(2.5F) == 2 &&
         h2floor(make_half2(1.5, -1.5)).y == half(-2));
  assert(__hfma_relu(own, half(-1), half(0)) == half(0) &&
         __hfma2(total, make_half2(2, 2), total).y == half(192));
}

__device__ int in_a(int row, int column) { return (3 * row + column) % 7 - 3; }
__device__ int in_b(int row, int column) { return (row + 5 * column) % 11 - 4; }

template <int m, int n, int k, class Factor, class Sum, class Stored = Factor>
__global__ void product() {
  __shared__ __align__(32) Stored a[m * k];
  __shared__ __align__(32) Stored b[k * n];
  __shared__ __align__(32) Sum c[m * n];
  for (int at = threadIdx.x; at < m * k; at += warpSize) a[at] = in_a(at / k, at % k);
  for (int at = threadIdx.x; at < k * n; at += warpSize) b[at] = in_b(at % k, at / k);
  __syncwarp();
  wmma::fragment<wmma::matrix_a, m, n, k, Factor, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, m, n, k, Factor, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, m, n, k, Sum> sums;
  wmma::load_matrix_sync(left, a, k);
  wmma::load_matrix_sync(right, b, k);
  wmma::fill_fragment(sums, 1);
  wmma::mma_sync(sums, left, right, sums);
  for (int index = 0; index < sums.num_elements; ++index) sums.x[index] *= Sum(2);
  wmma::store_matrix_sync(c, sums, n, wmma::mem_row_major);
  __syncwarp();
  for (int at = threadIdx.x; at < m * n; at += warpSize) {
    int wanted = 1;
    for (int step = 0; step < k; ++step) wanted += in_a(at / n, step) * in_b(step, at % n);
    assert(int(c[at]) == 2 * wanted);
  }
}

__device__ int4 source = {1, 2, 3, 4};

__global__ void copies() {
  __shared__ int4 whole;
  __shared__ int4 part;
  __pipeline_memcpy_async(&whole, &source, sizeof source);
  __pipeline_memcpy_async(&part, &source, sizeof source, 2 * sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  assert(whole.w == 4 && part.y == 2 && part.z == 0);
}

int main() {
  on_both_sides();
  numbers<<<1, 32>>>();
  product<16, 16, 16, half, float><<<1, 32>>>();
  product<8, 32, 16, half, half><<<1, 32>>>();
  product<32, 8, 16, nv_bfloat16, float><<<1, 32>>>();
  product<16, 16, 16, signed char, int><<<1, 32>>>();
  product<16, 16, 8, wmma::precision::tf32, float, float><<<1, 32>>>();
  product<8, 8, 4, double, double><<<1, 32>>>();
  copies<<<1, 1>>>();
  assert(cudaDeviceSynchronize() == cudaSuccess);
}
