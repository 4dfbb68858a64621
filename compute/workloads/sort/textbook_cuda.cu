// Bitonic sort: which keys are compared does not depend on the keys, so
// all pairs of a step can go at once. It takes n log² n comparisons,
// and a launch for each step, since blocks cannot wait for each other.

__global__ void order(unsigned* keys, long long n, long long flip) {
  const long long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  const long long partner = i ^ flip;
  if (partner <= i || partner >= n) return;
  const unsigned first = keys[i];
  const unsigned second = keys[partner];
  keys[i] = min(first, second);
  keys[partner] = max(first, second);
}

void solve(unsigned* keys, unsigned* /*spare*/, long long n,
           dim3 block) {
  const unsigned blocks = (n + block.x - 1) / block.x;
  for (long long run = 1; run < n; run *= 2) {
    // Two sorted runs meet as mirror images, and then halve the gap.
    order<<<blocks, block>>>(keys, n, 2 * run - 1);
    for (long long gap = run / 2; gap > 0; gap /= 2) {
      order<<<blocks, block>>>(keys, n, gap);
    }
  }
}
