// Blelloch: sum up a tree, and then hand the sums back down it. That
// takes twice the steps, but only 2n additions.

constexpr int threads = 256;

// The n items lie `gap` apart.
__global__ void scan_blocks(const unsigned* in, unsigned* out,
                            long long n, long long gap) {
  __shared__ unsigned line[threads];
  const int t = threadIdx.x;
  const long long i = long{blockIdx.x} * threads + t;
  line[t] = i < n ? in[i * gap] : 0;
  for (int step = 1; step < threads; step *= 2) {
    __syncthreads();
    const int right = 2 * step * (t + 1) - 1;
    if (right < threads) line[right] += line[right - step];
  }
  for (int step = threads / 4; step > 0; step /= 2) {
    __syncthreads();
    const int left = 2 * step * (t + 1) - 1;
    if (left + step < threads) line[left + step] += line[left];
  }
  __syncthreads();
  if (i < n) out[i * gap] = line[t];
}

__global__ void add_earlier(unsigned* out, long long n, long long gap) {
  const long long first = long{blockIdx.x + 1} * threads;
  const long long i = first + threadIdx.x;
  if (i >= n || threadIdx.x == threads - 1) return;
  out[i * gap] += out[(first - 1) * gap];
}

void scan(const unsigned* in, unsigned* out, long long n,
          long long gap) {
  const unsigned blocks = (n + threads - 1) / threads;
  scan_blocks<<<blocks, threads>>>(in, out, n, gap);
  if (blocks == 1) return;
  // The last sum of each block is its total. Scan those.
  unsigned* totals = out + (threads - 1) * gap;
  scan(totals, totals, n / threads, gap * threads);
  add_earlier<<<blocks - 1, threads>>>(out, n, gap);
}

void solve(const unsigned* values, unsigned* sums, long long n) {
  scan(values, sums, n, 1);
}
