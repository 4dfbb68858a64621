// One work-item for each byte, and an atomic in global memory. Items
// that want the same bin wait for each other.

kernel void solve(global const uchar* bytes, long n,
                  global uint* bins) {
  const long i = get_global_id(0);
  if (i < n) atomic_inc(&bins[bytes[i]]);
}
