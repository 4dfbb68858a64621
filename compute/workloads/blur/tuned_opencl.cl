// A work-item walks down a strip of 16 pixels, and keeps what it needs of the rows above in
// registers. Each 32-bit operation works on two 16-bit sums. The weights 1 4 6 4 1 are what four
// additions of neighbours give, so the pass downwards needs no product. The host defines the
// macros.

#define LOW_BYTES 0x00FF00FFU

// Four pixels from `x` on, with the row's first and last repeated beyond its ends.
uint word_at(global const uchar* row, int x, int n) {
  uint word = 0;
  for (int byte = 0; byte < 4; ++byte) word |= (uint)row[clamp(x + byte, 0, n - 1)] << 8 * byte;
  return word;
}

// The strip's four words, between a word of each neighbour.
uint8 load_row(global const uchar* row, int x, int n, bool is_at_edge) {
  if (is_at_edge) {
    return (uint8)(word_at(row, x - 4, n), word_at(row, x, n), word_at(row, x + 4, n),
                   word_at(row, x + 8, n), word_at(row, x + 12, n), word_at(row, x + 16, n), 0, 0);
  }
  global const uint* words = (global const uint*)(row + x);
  return (uint8)(words[-1], *(global const uint4*)words, words[4], 0, 0);
}

// The sums along the row for the even pixels, and then those for the odd ones.
uint8 blur_across(uint8 words) {
  const uint4 own = words.s1234;
  const uint4 two_before = as_uint4(as_ushort16(words).s12345678);
  const uint4 two_after = as_uint4(as_ushort16(words).s3456789a);
  const uint4 run[6] = {two_before & LOW_BYTES, two_before >> 8 & LOW_BYTES,
                        own & LOW_BYTES,        own >> 8 & LOW_BYTES,
                        two_after & LOW_BYTES,  two_after >> 8 & LOW_BYTES};
  const uint rounding = 0x00080008;  // The pass downwards makes it 128.
  return rounding + (uint8)(run[0] + run[4] + 4 * (run[1] + run[3]) + 6 * run[2],
                            run[1] + run[5] + 4 * (run[2] + run[4]) + 6 * run[3]);
}

__attribute__((always_inline))
void blur_strip(global const uchar* in, global uchar* out, int n, long pitch, bool is_at_edge) {
  const int x = get_global_id(0) * 16;
  const int top = get_global_id(1) * STRIP_ROWS;
  uint8 above[4] = {0};
  for (int y = top - 2; y < top + STRIP_ROWS + 2; y += ROWS_AT_ONCE) {
    uint8 rows[ROWS_AT_ONCE];  // Their loads are all under way before the first is used.
#pragma unroll
    for (int row = 0; row < ROWS_AT_ONCE; ++row)
      rows[row] = load_row(in + clamp(y + row, 0, n - 1) * pitch, x, n, is_at_edge);
#pragma unroll
    for (int row = 0; row < ROWS_AT_ONCE; ++row) {
      uint8 sums = blur_across(rows[row]);
#pragma unroll
      for (int pass = 0; pass < 4; ++pass) {
        const uint8 own = sums;
        sums += above[pass];
        above[pass] = own;
      }
      const int done = y + row - 2;
      if (done < top || done >= n) continue;
      *(global uint4*)(out + done * pitch + x) =
          (sums.lo >> 8 & LOW_BYTES) | (sums.hi & ~LOW_BYTES);
    }
  }
}

kernel void blur_strips(global const uchar* restrict in, global uchar* restrict out, int n,
                        long pitch) {
  const int x = get_global_id(0) * 16;
  if (x >= n) return;
  if (x == 0 || x + 20 > n) {
    blur_strip(in, out, n, pitch, true);
  } else {
    blur_strip(in, out, n, pitch, false);
  }
}
