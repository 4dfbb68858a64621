// The memory is the limit, so each work-item moves 16 bytes at a time. The host pads the matrices
// to whole work-groups, so no item has to ask whether its cells exist.

kernel void add_four_cells(global const uint4* restrict a, global const uint4* restrict b,
                           global uint4* restrict c) {
  const size_t i = get_global_id(0);
  c[i] = a[i] + b[i];
}
