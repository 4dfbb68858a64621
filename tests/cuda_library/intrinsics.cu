// Maths, rounding and integer intrinsics give a GPU's results, and leave room for a program's
// names.
#include <cuComplex.h>
#include <math_constants.h>

#include <algorithm>
#include <cassert>
#include <memory>

using namespace std;

// This hides a number from the compiler, whose own conversions need not be the GPU's.
template <class T>
__device__ __noinline__ T late(T value) {
  volatile T copy = value;
  return copy;
}

__host__ __device__ bool close_to(double value, double wanted, double tolerance = 1e-13) {
  return fabs(value - wanted) <= tolerance * fabs(wanted);
}

namespace own {
template <class T>
__host__ __device__ T clamp(T value, T low, T high) {
  return max(low, min(value, high));
}
}  // namespace own

__host__ __device__ float2 max(float2 a, float2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }

// nvcc takes a program's own version of a C function, and goes on calling CUDA's.
__device__ double nearbyint(double) { return -1; }
__device__ float log1pf(float) { return -1; }
__device__ float fminf(float a, float b) { return a < b ? a : b; }

__host__ __device__ void on_both_sides() {
  float2 points[] = {1, 2, 3, 4};
  static_assert(sizeof points == 16 && alignof(float4) == 16 && alignof(char2) == 2);
  static_assert(sizeof(float3) == 12 && alignof(double4_32a) == 32 && is_aggregate_v<int4>);
  assert(max(points[0], points[1]).y == 4 && own::clamp(7, 1, 5) == 5 && dim3(2, 3).z == 1);
  assert(min(-1, 1U) == 1 && max(2.0F, 2.5) == 2.5 && max(1.0F, NAN) == 1 && llmin(-1, 1) == -1);
  assert(min(size_t{3}, 4L) == 3 && abs(-3L) == abs(-3) && std::abs(-2.5F) == 2.5 &&
         pow(2.0F, 3) == 8);
  assert(sinpif(1) == 0 && cospi(0.5) == 0 && sinpi(-2.5) == -1 && cospif(3) == -1);
  assert(close_to(rsqrt(4.0), 0.5) && close_to(rcbrtf(8), 0.5, 1e-6));
  assert(close_to(erfinv(0.3), 0.2724627147267544) && close_to(erfinvf(-0.99F), -1.8213866, 1e-6));
  assert(close_to(erfcinv(1e-100), 15.065574702592645) &&
         close_to(erfcx(30.0), 0.018795888861416751));
  assert(close_to(normcdfinv(0.975), 1.959963984540054) &&
         close_to(normcdf(1.0), 0.8413447460685429));
  assert(erfinv(1.0) == INFINITY && isnan(erfinv(2.0)));
  const cuDoubleComplex product = cuCmul(make_cuDoubleComplex(1, 2), make_cuDoubleComplex(3, 4));
  const cuDoubleComplex quotient = cuCdiv(product, make_cuDoubleComplex(3, 4));
  assert(product.x == -5 && product.y == 10 && close_to(quotient.x, 1) && close_to(quotient.y, 2));
  assert(close_to(cuCabsf(make_cuComplex(3, 4)), 5, 1e-6) && CUDART_PI == M_PI);
}

__global__ void maths(float* reals, int* whole) {
  on_both_sides();
  sincosf(0, &reals[0], &reals[1]);
  assert(reals[0] == 0 && reals[1] == 1 && std::frexp(12.0F, whole) == 0.75F && *whole == 4);
  assert(modff(-2.5F, &reals[2]) == -0.5F && reals[2] == -2 && remquo(7.0, 2.0, whole) == -1);
  assert(close_to(norm3df(2, 3, 6), 7, 1e-6) && close_to(rhypot(3.0, 4.0), 0.2));
  assert(close_to(cyl_bessel_i0(2.0), 2.2795853023360673) && close_to(__expf(1), M_E, 1e-5));
  assert(__saturatef(late(CUDART_NAN_F)) == 0 && __saturatef(3) == 1 &&
         isnan(__powf(late(-2.0F), 2)));
}

__global__ void rounding() {
  const float tiny = late(1e-10F);
  assert(__fadd_ru(1, tiny) == 1 + 0x1p-23F && __fadd_rd(1, tiny) == 1 && 1 + tiny == 1);
  assert(__fsub_rz(1, tiny) == 1 - 0x1p-24F && __fmaf_ru(tiny, tiny, 1) > 1);
  assert(__ddiv_ru(1, 3) - __ddiv_rd(1, 3) == 0x1p-54 && __fsqrt_ru(2) > __fsqrt_rd(2));
  assert(__int2float_ru(16777217) == 16777218 && __ull2float_rz(~0ULL) < 0x1p64F);
  assert(__double2float_rd(0.1) < 0.1 && __double2float_ru(0.1) > 0.1);
  assert(__float2int_rn(2.5F) == 2 && __float2int_rd(-0.5F) == -1 && __float2uint_ru(0.1F) == 1);
  assert(__float2int_rz(late(1e20F)) == INT_MAX && __float2uint_rn(late(-5.0F)) == 0);
  assert(__float2int_rn(late(CUDART_NAN_F)) == 0 && __double2int_rn(late(CUDART_NAN)) == INT_MIN);
  assert(llrintf(late(CUDART_NAN_F)) == LLONG_MIN && !signbit(__ull2double_rd(late(0ULL))));
  assert(__float2ll_rz(late(CUDART_NAN_F)) == LLONG_MIN && lroundf(-2.5F) == -3);
}

__global__ void integers() {
  assert(__float_as_int(1) == 0x3F800000 && __hiloint2double(__double2hiint(1.5), 0) == 1.5);
  assert(__clz(0) == 32 && __ffsll(1LL << 40) == 41 && __popc(0xF0F) == 8 &&
         __brev(6) == 0x60000000);
  assert(__byte_perm(0x33221100, 0x77665544, 0x7250) == 0x77225500 && __fns(0b101100, 0, 2) == 3);
  assert(__funnelshift_l(0x80000000, 1, 33) == 3 && __funnelshift_rc(1, 2, 99) == 2);
  assert(__mul24(0x1FFFFFF, 2) == -2 && __umul64hi(~0ULL, 4) == 3 && __mulhi(-1, 1) == -1);
  assert(__hadd(INT_MAX, INT_MAX) == INT_MAX && __rhadd(-2, -1) == -1 && __sad(-3, 4, 1) == 8);
  assert(__dp4a(0x01FF0203, 0x04050607, 10) == 42 && __dp4a(0xFFU, 2U, 0U) == 510);
  assert(__dp2a_hi(make_short2(-1, 2), make_char4(9, 9, 3, 4), 0) == 5);
  assert(__vadd4(0xFF01, 0x0202) == 0x0103 && __vaddus4(0xFF01, 0x0202) == 0xFF03);
  assert(__vsubss2(0x8000, 1) == 0x8000 && __vabsss4(0x80FF) == 0x7F01 &&
         __vavgs4(0xFF, 0xFE) == 0xFE);
  assert(__vcmpgts4(0x01FF, 0) == 0xFF00 && __vsetgtu4(0x01FF, 0) == 0x0101 &&
         __vsadu4(0x0109, 0x0502) == 11);
  assert(__vimax3_s32(1, 7, 3) == 7 && __viaddmin_s32_relu(-5, 2, 9) == 0);
}

__global__ void library(int* numbers) {
  assert(nearbyint(late(2.5)) == 2 && fminf(late(1.0F), 2.0F) == 1 && log1pf(late(0.0F)) == 0);
  assert(double2int(late(2.7)) == 2 && double2ll(late(2.2), cudaRoundPosInf) == 3);
  assert(dadd(late(1.0), 1e-30, cudaRoundPosInf) > 1 && dadd(late(1.0), 1e-30) == 1);
  assert(syncthreads_count(true) == 1 && syncthreads_and(true) && !syncthreads_or(false));
  int* own = new int[2]{4, 5};
  memcpy(numbers, own, 2 * sizeof(int));
  delete[] own;
  memset(numbers + 2, 0, sizeof(int));
  __stcg(numbers + 3, 6);
  const int4 all = __ldcg(reinterpret_cast<int4*>(numbers));
  assert(all.x == 4 && all.y == 5 && all.z == 0 && all.w == 6);
  const long long start = clock64();
  while (clock64() - start < 100) __nanosleep(10);
}

int main() {
  on_both_sides();
  // The kernels' overloads of C's functions must not make those names ambiguous for the host.
  const unique_ptr<float, decltype(&free)> root(static_cast<float*>(malloc(sizeof(float))), free);
  const float square = 9;
  transform(&square, &square + 1, root.get(), sqrtf);
  assert(*root == 3 && max<double>(1, 2) / 4 == 0.5);

  float* reals = nullptr;
  int* whole = nullptr;
  cudaMalloc(&reals, 3 * sizeof(float));
  cudaMalloc(&whole, 4 * sizeof(int));
  maths<<<1, 1>>>(reals, whole);
  rounding<<<1, 1>>>();
  integers<<<1, 1>>>();
  library<<<1, 1>>>(whole);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  cudaFree(reals);
  cudaFree(whole);
}
