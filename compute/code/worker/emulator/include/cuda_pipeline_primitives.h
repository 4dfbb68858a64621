// Asynchronous copies to shared memory. Here a copy is done at once, which a GPU may also do, so
// there is never anything to wait for, and a missing wait goes unnoticed.
#pragma once

/// The last `zeros` of the `bytes` are set to 0 instead of being copied.
SPEEDLAB_INTRINSIC void __pipeline_memcpy_async(void* to, const void* from, size_t bytes,
                                                size_t zeros = 0) {
  // A whole copy goes by type, since a GPU needs both ends aligned to its size.
  if (zeros == 0 && bytes == sizeof(int4)) {
    *static_cast<int4*>(to) = *static_cast<const int4*>(from);
  } else if (zeros == 0 && bytes == sizeof(int2)) {
    *static_cast<int2*>(to) = *static_cast<const int2*>(from);
  } else {
    if (zeros < bytes) memcpy(to, from, bytes - zeros);
    if (zeros > 0) memset(static_cast<char*>(to) + bytes - zeros, 0, zeros);
  }
}
SPEEDLAB_INTRINSIC void __pipeline_commit() {}
SPEEDLAB_INTRINSIC void __pipeline_wait_prior(size_t /*batches*/) {}
