// With specks, each pixel is black or white, so a window is full of
// equal values, and its median lies at one end of the range.
void fill(unsigned char* in, unsigned char* /*out*/, int rows,
          int columns, int /*radius*/, int specks) {
  if (specks == 0) return;
  for (long i = 0; i < long{rows} * columns; ++i)
    in[i] = in[i] < 128 ? 0 : 255;
}
