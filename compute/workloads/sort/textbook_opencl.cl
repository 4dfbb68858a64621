// Bitonic sort: which keys are compared does not depend on the keys, so
// all pairs of a step can go at once. It takes n log² n comparisons,
// and the host launches each step, with the same flips as in CUDA.

kernel void order(global uint* keys, long n, long flip) {
  const long i = get_global_id(0);
  const long partner = i ^ flip;
  if (partner <= i || partner >= n) return;
  const uint first = keys[i];
  const uint second = keys[partner];
  keys[i] = min(first, second);
  keys[partner] = max(first, second);
}
